format_version: 1
description: >-
  A model-written conversation for `wearbench demo`. Its pictures are large and distinct, so that a small model's
  verdicts do not turn on how a processor rounds. Its scores say nothing of real footage.
tools:
  - name: set_timer
    parameters: {type: object, properties: {minutes: {type: integer}}, required: [minutes]}
scenarios:
  - id: morning
    kind: conversation
    steps:
      - id: cat
        at: [1, 2.2]
        say: What am I looking at?
        scene: A tabby cat with green eyes.
        picture: {photo: chelsea}
        expect: {answer: [cat, kitten, tabby]}
      - id: list
        at: [4.4, 5.7]
        say: What does it say here?
        scene: A green screen that reads "Bananas".
        picture: {screen: {title: Shopping list, text: Bananas, colour: "#15803d"}}
        expect: {answer: [bananas, shopping list]}
      - id: timer
        at: [6.9, 8.9]
        say: Set a timer for four minutes.
        scene: A green screen that reads "Bananas".
        expect: {calls: [set_timer: {minutes: 4}]}
      - id: aside
        at: [10.1, 12]
        say: Hang on, I will be right there.
        scene: A green screen that reads "Bananas".
        expect: {silent: true}
      - id: bicycle
        at: [14.2, 15.8]
        say: What is this object called?
        scene: A red bicycle.
        picture: {file: pictures/bicycle.png}
        expect: {answer: [bicycle, bike]}
      - id: small-print
        at: [18, 20.2]
        say: Can you read me the code for the locker?
        scene: A message in small print says that the code for the locker is 7391.
        picture:
          screen:
            title: Parcel
            text: >-
              Your parcel has come, and will be held for a week. Bring this message with you, or have it ready on your
              phone. The code for the locker is 7391. Please close the door firmly once you have taken your parcel out.
        expect: {answer: ["7391"]}
      - id: umbrella
        at: [21.8, 23.2]
        say: What is in front of me?
        scene: An open umbrella.
        picture: {file: pictures/umbrella.png}
        expect: {answer: [umbrella]}
      - id: first
        at: [24.4, 26.8]
        say: What was the first thing that I showed you?
        scene: An open umbrella.
        evidence: 3.4
        expect: {answer: [cat, kitten, tabby]}
