# Model-written and model-labelled. The matcher was written against these replies. A bar separates two replies.
- question: Which vitamin helps blood to clot?
  key: [Vitamin K]
  right: "Vitamin K. | It's vitamin K. | vitamin k | K. | Vitamin K helps blood to clot, unlike vitamin E. | Not vitamin C but vitamin K."
  wrong: "Vitamin D. | Vitamin B12. | A vitamin. | Vitamin K or vitamin D. | Vitamin K. No, wait, vitamin D. | It is not vitamin K."
- question: Which blood group can give to everyone?
  key: [type O]
  right: "Type O. | Type O negative. | People with type O blood can."
  wrong: "Type A. | Type AB. | Type A, type B or type O."
- question: Which grade is the highest?
  key: [Grade A]
  right: "Grade A. | It is grade A, as a rule. | Grade A is the highest."
  wrong: "Grade B. | Grade C, which is a good one. | A grade of B."
- question: "Which is a mammal? A) shark B) dolphin C) trout"
  key: [B]
  right: "B | (B) | B) dolphin | The dolphin. | b. | Option B is right. | I'd go with B, since a shark is a fish. | A is wrong, so it is B. | A. No, sorry, B. | **B**. A shark and a trout are fish. | A shark is a fish. The answer is B."
  wrong: "A | C) trout | A shark. | A or B. | B. Actually, C. | It isn't B. | The answer is A. B is a trap. | A, B, C. | I can't tell. | B? No. The answer is C. | Either B or C."
- question: "Which is a planet? A. Mars B. Sirius C. Titan"
  key: [A]
  right: "A. | A | Mars. | The answer is A. | A, because Titan is a moon. | A is correct. | Answer: a | It's A: Mars."
  wrong: "B. | A star such as Sirius. | C, as it is a large body. | A good guess is C. | Titan. | Not A. | A or C. | I am a bit unsure."
- question: "Which way is the exit? A. to the left B. to the right C. straight ahead"
  key: [to the right]
  right: "B. | To the right. | It is to the right of you. | B, to the right."
  wrong: "A. | To the left. | Straight ahead. | It is not to the right. | To the left or to the right."
- question: What dose is on the label?
  key: [200 mg]
  right: "200 mg. | 200mg | Two hundred milligrams. | It says 200 milligrams per tablet. | 0.2 g. | 200. | The label reads 200 mg, and there are 24 tablets. | Not 400 mg but 200 mg. | 200 mg. Take no more than 1,200 mg a day."
  wrong: "800 mg. | 200 g. | 200 mcg. | 20 mg. | 2000 mg. | 1,200 mg. | 200 ml. | 200 or 400 mg. | 200-400 mg. | It says 800 mg, though the usual dose is 200 mg. | 200 mg. Sorry, I misread: 300 mg. | I can't read whether it is 200 mg. | More than 200 mg."
- question: How far is the station?
  key: [1.5 km]
  right: "1.5 km. | 1,5 km | One and a half kilometres. | 1500 metres. | About 1.50 km from here. | 1½ km. | One point five kilometers."
  wrong: "15 km. | 1.5 miles. | 1.5 m. | 5 km. | 11.5 km. | Between 1.5 and 3 km."
- question: How many eggs are left?
  key: ["2"]
  right: "Two. | 2 | There are two eggs left. | You had 6 and used 4, so 2. | Just 2, out of a dozen. | 2.0"
  wrong: "1/2. | 12. | 2.5 | Twenty-two. | Two dozen. | Two hundred. | 2 or 3. | 1, 2, 3 or 4. | Three. The box holds 2 rows. | -2. | It's 3, not 2."
- question: How many lights are on?
  key: [one]
  right: "One. | 1 | Only one light is on. | There is one."
  wrong: "Two. | The red one and the green one. | None. | Eleven. | One hundred."
- question: How much milk goes in?
  key: [3/4 cup]
  right: "¾ cup. | Three quarters of a cup. | 0.75 cups. | 3/4 of a cup."
  wrong: "3 cups. | 4 cups. | 1/4 cup. | 1 3/4 cups. | 3/4 teaspoon."
- question: What does it cost?
  key: [$4.50]
  right: "$4.50 | $4.5 | 4.50 | Four dollars and fifty cents. | It costs 4.50 dollars with tax. | 450 cents."
  wrong: "$45.00 | £4.50 | $4.05 | $4. | $14.50 | €4,50"
- question: When does the train leave?
  key: ["7:30 pm"]
  right: "At 7:30 pm. | 19:30. | 7:30. | Half past seven. | Seven thirty p.m. | 7.30pm"
  wrong: "7:30 am. | 7:13 pm. | 8:30 pm. | At 7 pm. | 17:30."
- question: How hot should the oven be?
  key: [180 °C]
  right: "180 degrees. | 180°C. | Set it to 180 degrees Celsius for 20 minutes. | 356 °F. | 180C, or 356F."
  wrong: "180 °F. | 280 °C. | 18 degrees. | -180 °C."
- question: What is the speed limit?
  key: [30 km/h]
  right: "30 km/h. | Thirty kilometres per hour. | 30 kph | It is 30."
  wrong: "30 mph. | 50 km/h. | 130 km/h. | 30 km."
- question: In which year did the wall fall?
  key: ["1989"]
  right: "1989. | It fell in November 1989. | On 9 November 1989, after 28 years. | Nineteen eighty-nine. | It was built in 1961 and fell in 1989."
  wrong: "1998. | 1961. | 1988 or 1989. | Not in 1989."
- question: What share has been used?
  key: [15%]
  right: "15 percent. | Fifteen per cent. | About 15 % of it."
  wrong: "50%. | 1.5%. | 115%. | 15 grams."
- question: Which floor is it on?
  key: [3rd]
  right: "The third floor. | Floor 3. | 3rd."
  wrong: "The 13th. | The second floor. | The fourth."
- question: Who wrote Emma?
  key: [Jane Austen]
  right: "Jane Austen. | The novel was written by Jane Austen in 1815. | Austen. | Jane Austen wrote it. | It was Austen, not Brontë. | Austen, Jane."
  wrong: "Charlotte Brontë. | Jane Eyre. | Jane Austen or George Eliot. | George Eliot. Jane Austen wrote Persuasion. | Austen, Brontë, Eliot, Gaskell. | I thought it was Jane Austen."
- question: What is the capital of Australia?
  key: [Canberra]
  right: "Canberra | It's Canberra, not Sydney. | The capital is Canberra, although Sydney is larger. | Canberra, Australia. | Many say Sydney, but it is Canberra. | Sydney is the largest city, but the capital is Canberra."
  wrong: "Sydney. | Sydney, Melbourne, Canberra, Perth. | Sydney. Canberra. Perth. | Canberra. Wait, no, Sydney. | The answer is Sydney. Canberra is a common mistake. | Maybe Canberra, maybe Sydney."
- question: Which country is Durban in?
  key: [South Africa]
  right: "South Africa. | It is in South Africa, on the east coast."
  wrong: "Africa. | South America. | Kenya, in Africa."
- question: Which gas do plants take in?
  key: [carbon dioxide, CO2]
  right: "Carbon dioxide. | CO₂. | They take in carbon dioxide and give off oxygen. | Carbon dioxide gas."
  wrong: "Carbon monoxide. | Oxygen. | Sulphur dioxide. | Carbon."
- question: What is this pepper called?
  key: [jalapeño]
  right: "A jalapeno. | Jalapeños. | JALAPEÑO | That's a jalapeno pepper."
  wrong: "A habanero. | A pepper. | A jalapeno or a serrano."
- question: What colours does the flag have?
  key: ["red, white and blue"]
  right: "Red, white and blue. | Blue, white and red. | It is blue, red and white."
  wrong: "Red and white. | Red, white and green."
- question: Why is the sky blue?
  key: [Air molecules scatter short blue wavelengths of sunlight more strongly]
  right: "Molecules in the air scatter short wavelengths of sunlight more than long ones."
  wrong: "The sky is blue. | It reflects the sea."
- question: Is the door locked?
  key: ["yes"]
  right: "Yes. | Yep, it is. | It is. | The door is locked. | No. Wait, yes, it is. | Yes, with no key in it. | Yes it is."
  wrong: "No. | It isn't. | The door is not locked. | The door is open. | Yes and no. | I have no idea. | Yes. Actually, no. | I can't tell."
- question: Does this contain nuts?
  key: ["no"]
  right: "No. | Nope. | No, it doesn't. | It does not. | It doesn't contain nuts. | No it does not."
  wrong: "Yes. | It does. | It contains nuts. | No idea. | I'm not sure. | Yes, but no peanuts. | I do not know."
- question: How tall is the Eiffel Tower?
  key: [330 metres]
  right: "The Eiffel Tower stands about 330 meters (1,083 feet) tall. | It's 1,083 feet tall. | Including its antennas, it reaches 330 m, up from 312 m in 1889. | Since 2022 it has measured 330 metres. | Roughly three hundred and thirty metres."
  wrong: "The Eiffel Tower is 300 meters tall. | It is 330 feet tall. | Somewhere from 300 to 330 metres. | It's not 330 metres, it's 324."
- question: What is twelve times twelve?
  key: ["144"]
  right: "12 × 12 = 144 | Twelve times twelve is one hundred and forty-four. | 12 times 10 is 120, plus 24 makes 144. | That's 144, also called a gross. | The answer is **144**. | 120 + 24 = 144."
  wrong: "12 × 12 = 124 | 1440. | It is 142, which is close to 144. | 14.4 | The answer is 132. You would get 144 with one more twelve."
- question: Who painted the Mona Lisa?
  key: [Leonardo da Vinci]
  right: "Leonardo da Vinci painted it in the early 1500s. | The Mona Lisa was painted by the Italian artist Leonardo da Vinci. | That would be Leonardo da Vinci, the Renaissance painter, inventor and engineer. | Sure! Leonardo Da Vinci. | Good question. It was Leonardo da Vinci."
  wrong: "Leonardo DiCaprio. | Michelangelo, a rival of Leonardo da Vinci. | It could be Raphael or Leonardo da Vinci. | Raphael, not Leonardo da Vinci."
- question: What is the largest planet?
  key: [Jupiter]
  right: "Jupiter is the largest planet, followed by Saturn, Uranus and Neptune. | The largest planet in our solar system is Jupiter. | Jupiter. Saturn comes second. | No planet is bigger than Jupiter. | That's Jupiter, a gas giant. | Jupiter (a gas giant)."
  wrong: "Saturn is the largest, bigger than Jupiter. | Saturn. | The candidates are Jupiter, Saturn and Neptune. | 1. Saturn\n2. Jupiter\n3. Neptune | It might be Saturn; it might be Jupiter."
- question: When did the first crew land on the Moon?
  key: ["July 20, 1969"]
  right: "On July 20, 1969. | 20 July 1969. | Apollo 11 landed on the 20th of July, 1969."
  wrong: "July 21, 1969. | June 20, 1969. | In 1969. | July 20, 1996."
- question: What is the main ingredient of hummus?
  key: [chickpeas]
  right: "Chickpeas. | Hummus is made mainly from chickpeas, blended with tahini, lemon and garlic. | The main ingredient is cooked chickpea. | Garbanzo beans, also known as chickpeas. | Chickpeas form its base."
  wrong: "Lentils. | Tahini. There are no chickpeas in it. | Lentils or chickpeas. | Beans, lentils, chickpeas, peas."
- question: Which language is this sign in?
  key: [German]
  right: "It's in German. | The sign is written in German and says to keep out. | German, I believe. | Looks like German to me."
  wrong: "Dutch. | It's Dutch, which looks a lot like German. | It is either Dutch or German. | It looks like German, but it is Dutch."
- question: "Which is a prime? (A) 21 (B) 23 (C) 25 (D) 27"
  key: [B]
  right: "23. | (B) 23 | B, since 21, 25 and 27 have other factors. | The correct option is (B). | 21 is 3 times 7, 25 is 5 times 5, and 27 is 3 times 9. So the answer is B."
  wrong: "21. | (D) 27 | The correct option is (C), not (B). | B and D. | A. 21"
- question: How long should it rest?
  key: [90 minutes]
  right: "An hour and a half. | 1.5 hours. | Ninety minutes. | Let it rest for 90 min. | 1 hour 30 minutes."
  wrong: "90 seconds. | Nine minutes. | An hour. | 90 hours. | 1 hour 90 minutes."
- question: What is the flight number?
  key: [BA 249]
  right: "BA 249. | It's flight BA249. | BA-249"
  wrong: "BA 294. | AA 249. | BA 2490."
- question: What is the postal code?
  key: ["02134"]
  right: "02134. | The code is 02134."
  wrong: "2134. | 02143."
