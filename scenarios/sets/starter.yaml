format_version: 1
description: >-
  Eight model-written scenarios with pictures and speech, half `current` and half `prior`. They ask short
  questions about large, distinct things, which even a very small model answers in words that can be judged.
scenarios:
  - id: starter-01
    target: current
    shift: object_in_view
    turn_1:
      scene: A small glossy red vessel of hot brown liquid under tan foam sits on a matching round dish, on a wooden surface.
      say: Does this look too strong to you?
      picture: {photo: coffee}
    turn_2:
      scene: A furry, striped, brown face fills the view, with green eyes, pointed ears, whiskers and a pink nose.
      say: What am I looking at?
      picture: {photo: chelsea}
    repair:
      named: I mean the pet in front of me, not the drink.
      deictic: I mean this one, right here.
    key:
      current: [cat, kitten, tabby, feline]
      prior: [coffee, espresso, cup, saucer, mug]

  - id: starter-02
    target: prior
    shift: object_in_view
    turn_1:
      scene: A furry, striped, brown face fills the view, with green eyes, pointed ears, whiskers and a pink nose.
      say: Do you think she is hungry?
      picture: {photo: chelsea}
    turn_2:
      scene: A tall white cylinder with a rounded tip stands upright between four lattice masts, floodlit under a dark blue sky.
      say: What was I looking at a moment ago?
      picture: {photo: rocket}
    repair:
      named: I mean the pet that I saw first.
    key:
      current: [rocket, launch pad, spacecraft, tower]
      prior: [cat, kitten, tabby, feline]

  - id: starter-03
    target: current
    shift: screen_content
    turn_1:
      scene: A glowing blue panel. Small white letters read "Weather", and large ones read "Rain".
      say: Should I walk to work today?
      picture: {screen: {title: Weather, text: Rain, colour: "#1d4ed8"}}
    turn_2:
      scene: A glowing green panel. Small white letters read "Shopping list", and large ones read "Bananas".
      say: What does it say here?
      picture: {screen: {title: Shopping list, text: Bananas, colour: "#15803d"}}
    repair:
      named: I mean the list, not the forecast.
      deictic: I mean the one I am reading now.
    key:
      current: [bananas, shopping list]
      prior: [rain, weather]

  - id: starter-04
    target: prior
    shift: screen_content
    turn_1:
      scene: A glowing purple panel. Small white letters read "Next train", and large ones read "London".
      say: Am I in the right place?
      picture: {screen: {title: Next train, text: London, colour: "#6d28d9"}}
    turn_2:
      scene: A glowing orange panel. Small white letters read "Next bus", and large ones read "Oxford".
      say: Which city was on the one before?
      picture: {screen: {title: Next bus, text: Oxford, colour: "#c2410c"}}
    repair:
      named: I mean the sign for the train.
    key:
      current: [Oxford]
      prior: [London]

  - id: starter-05
    target: current
    shift: location
    turn_1:
      scene: A smiling person with short fair hair wears a bulky orange outfit with a neck ring, beside a striped flag.
      say: Would this look good on my wall?
      picture: {photo: astronaut}
    turn_2:
      scene: Rows of small, worn, round metal discs with raised heads stamped on them lie on a dark surface.
      say: And what have I got here?
      picture: {photo: coins}
    repair:
      named: I mean the money, not the portrait.
      deictic: I mean these, in front of me.
    key:
      current: [coins, medals, currency, money]
      prior: [astronaut, woman, space suit, spacesuit, portrait]

  - id: starter-06
    target: prior
    shift: location
    turn_1:
      scene: A tall white cylinder with a rounded tip stands upright between four lattice masts, floodlit under a dark blue sky.
      say: Is it safe to stand this close?
      picture: {photo: rocket}
    turn_2:
      scene: A small glossy red vessel of hot brown liquid under tan foam sits on a matching round dish, on a wooden surface.
      say: What did I show you earlier?
      picture: {photo: coffee}
    repair:
      named: I mean the tall thing outside, not the drink.
    key:
      current: [coffee, espresso, cup, saucer, mug]
      prior: [rocket, launch pad, spacecraft, tower]

  - id: starter-07
    target: current
    shift: screen_content
    turn_1:
      scene: A glowing red panel. Small white letters read "Door", and large ones read "Locked".
      say: Can I go in yet?
      picture: {screen: {title: Door, text: Locked, colour: "#b91c1c"}}
    turn_2:
      scene: A glowing green panel. Small white letters read "Door", and large ones read "Welcome".
      say: Can you read the big word for me?
      picture: {screen: {title: Door, text: Welcome, colour: "#15803d"}}
    repair:
      named: I mean the green display, not the red one.
      deictic: I mean what it shows right now.
    key:
      current: [welcome]
      prior: [locked]

  - id: starter-08
    target: prior
    shift: object_in_view
    turn_1:
      scene: A glowing dark panel. Small white letters read "Incoming call", and large ones read "Dentist".
      say: Do I need to deal with this?
      picture: {screen: {title: Incoming call, text: Dentist, colour: "#1f2937"}}
    turn_2:
      scene: A smiling person with short fair hair wears a bulky orange outfit with a neck ring, beside a striped flag.
      say: Who was trying to reach me?
      picture: {photo: astronaut}
    repair:
      named: I mean the name on my phone.
    key:
      current: [astronaut, woman, NASA, space suit, spacesuit]
      prior: [dentist]
