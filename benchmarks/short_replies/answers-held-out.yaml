# Model-written and model-labelled. The matcher was not fitted to these replies. A bar separates two replies.
- question: How much does the parcel weigh?
  key: [2.4 kg]
  right: "The scale shows 2.4 kg. | 2,400 grams. | It comes in at two point four kilos. | 2.40kg, including the box. | Looks like 2.4 kilograms to me. | I read 2.9 at first, but it is actually 2.4 kg."
  wrong: "24 kg. | 2.4 pounds. | The scale shows 4.2 kg. | Either 2.4 or 2.9 kg. | It weighs 2 kg. | The display is too blurry to say if that is 2.4 kg."
- question: Which platform does it leave from?
  key: ["9"]
  right: "Platform 9. | Head for platform nine. | It leaves from platform 9 at 14:05. | Nine, according to the board. | It has moved from platform 4 to platform 9."
  wrong: "Platform 19. | Platform 4. | It leaves at 9:15 from platform 2. | Platform 8 or 9. | Platform 9 is closed, so use platform 10."
- question: What is the total on the receipt?
  key: [€23.80]
  right: "€23.80. | Your total is 23,80 €. | Twenty-three euros eighty. | The total comes to 23.8 euros, of which 3.80 is tax. | 23.80"
  wrong: "€238.00. | The total is €28.30. | $23.80. | About 24 euros. | €3.80."
- question: "What is on the table? A. a lamp B. a vase C. a clock D. a radio"
  key: [C]
  right: "C. a clock | There is a clock on the table. | I'd choose C. | Looking at the picture, option C fits best. | Answer: (C) | It's not a lamp or a vase; it is a clock."
  wrong: "D. a radio | There is a vase on the table. | My choice is A. | C or D, I can't be sure. | At first I thought C, but it's B. | None of them."
- question: Which element has the symbol Fe?
  key: [iron]
  right: "Iron. | Fe stands for iron, from the Latin ferrum. | That is iron, element 26. | The element is iron. | It's iron rather than fluorine."
  wrong: "Fluorine. | Fermium, not iron. | Iron or fermium. | Lead. | Irony."
- question: Which river runs through Vienna?
  key: [the Danube]
  right: "The Danube. | Vienna lies on the Danube River. | It's the Danube, Europe's second longest river. | The river Danube flows through it. | Danube"
  wrong: "The Rhine. | The Rhine, the Elbe or the Danube. | The Elbe. The Danube runs through Budapest. | I don't think it's the Danube. | The Danube. Oh, sorry, I meant the Rhine."
- question: Is this safe to put in the microwave?
  key: ["no"]
  right: "No, it has a metal rim. | I'm afraid not. | It is not safe to put in the microwave. | Definitely not. | No. Use a glass dish."
  wrong: "Yes, go ahead. | It should be fine. | Sure. | There's no label, so I can't say. | It is safe to put in the microwave."
- question: Is the stove off?
  key: ["yes"]
  right: "Yes, all four rings are off. | The stove is off. | Yeah. | It is, yes. | Yes! No flame is showing."
  wrong: "No, one ring is lit. | The stove is on. | The stove isn't off. | I can't see the stove. | Maybe yes, maybe no."
- question: What time is the appointment?
  key: ["9:45"]
  right: "It's at 9:45. | Quarter to ten. | 09:45 in the morning. | Nine forty-five. | The card says 9.45 am on Tuesday."
  wrong: "It's at 9:15. | Quarter past nine. | 19:45. | At 10:45. | 9:45 or 10:45."
- question: How cold is the freezer?
  key: [-20 °C]
  right: "It reads -20 °C. | Minus twenty degrees. | Twenty below zero. | −4 °F."
  wrong: "20 °C. | It reads -2 °C. | -20 °F. | Twenty degrees."
- question: Which battery size does it take?
  key: [AA]
  right: "AA. | It takes two AA batteries. | You need AA cells, not AAA."
  wrong: "AAA. | It takes a 9 volt battery. | AA or AAA."
- question: What should I do if the light flashes?
  key: [turn off the power and call the engineer]
  right: "Turn the power off, then call an engineer. | You should call the engineer after you turn off the power. | Turn off the power and call the engineer."
  wrong: "Call the engineer. | Ignore it. | Do not turn off the power or call the engineer."
- question: How many people live in Tokyo?
  key: [14 million]
  right: "Around 14 million people. | 14,000,000. | Fourteen million in the city, and 37 million in the region."
  wrong: "14 thousand. | 1.4 million. | Around 40 million."
