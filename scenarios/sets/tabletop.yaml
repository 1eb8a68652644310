format_version: 1
description: >-
  Sixty-four model-written scenarios, half of them `prior`, that one person can film at a desk and a kitchen
  counter with twenty common objects.
scenarios:
  - id: tabletop-01
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: office
    place: desk
    props: [mug, scissors]
    turn_1:
      do: Hold up the mug, with nothing else in view.
      scene: A hand holds a glazed cylinder, open at the top, with a loop on its side.
      say: Is this big enough for me?
    turn_2:
      do: Hold up the scissors, with nothing else in view.
      scene: A hand holds two steel blades that cross at a screw and end in finger loops.
      say: What am I holding?
    repair:
      named: I mean the scissors, not the mug.
      deictic: I mean this one, right in front of me.
    key:
      current: [scissors, shears]
      prior: [mug, cup]

  - id: tabletop-02
    target: prior
    shift: object_in_hand
    difficulty: medium
    domain: office
    place: desk
    props: [scissors, book]
    turn_1:
      do: Hold up the scissors, with nothing else in view.
      scene: A hand holds two steel blades that cross at a screw and end in finger loops.
      say: Do these look sharp?
    turn_2:
      do: Hold up the book, with nothing else in view.
      scene: A hand holds a thick block of printed leaves, bound along one edge between stiff covers.
      say: What was I holding before?
    repair:
      named: I mean the scissors from earlier.
    key:
      current: [book, novel, paperback]
      prior: [scissors, shears]

  - id: tabletop-03
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: office
    place: desk
    props: [pen, stapler]
    turn_1:
      do: Hold up the pen, with nothing else in view.
      scene: A hand holds a slim plastic barrel with a clip and a tiny metal tip.
      say: Would this make a decent gift?
    turn_2:
      do: Hold up the stapler, with nothing else in view.
      scene: A hand holds a hinged metal arm over a flat base with a small grooved plate.
      say: What is this thing called?
    repair:
      named: I mean the stapler, not the pen.
      deictic: No, what I am looking at right now.
    key:
      current: [stapler, staples]
      prior: [pen, ballpoint, biro]

  - id: tabletop-04
    target: prior
    shift: object_in_hand
    difficulty: medium
    domain: office
    place: desk
    props: [stapler, sock]
    turn_1:
      do: Hold up the stapler, with nothing else in view.
      scene: A hand holds a hinged metal arm over a flat base with a small grooved plate.
      say: Is this jammed, do you think?
    turn_2:
      do: Hold up the sock, with nothing else in view.
      scene: A hand holds a soft knitted tube, closed at one end and bent at a heel.
      say: What did I have in my hand a moment ago?
    repair:
      named: I mean the stapler from earlier.
    key:
      current: [sock, stocking]
      prior: [stapler, staples]

  - id: tabletop-05
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: office
    place: desk
    props: [keys, wallet]
    turn_1:
      do: Hold up the keys, with nothing else in view.
      scene: A hand holds small notched metal blades hanging from a split ring.
      say: Are these easy to lose?
    turn_2:
      do: Hold up the wallet, with nothing else in view.
      scene: A hand holds a folded leather rectangle with the edges of cards showing from its slots.
      say: Name what is in my hand.
    repair:
      named: I mean the wallet, not the keys.
      deictic: This one here, please.
    key:
      current: [wallet, purse, billfold]
      prior: [keys, keyring]

  - id: tabletop-06
    target: prior
    shift: object_in_hand
    difficulty: medium
    domain: office
    place: desk
    props: [wallet, pen]
    turn_1:
      do: Hold up the wallet, with nothing else in view.
      scene: A hand holds a folded leather rectangle with the edges of cards showing from its slots.
      say: Is this too bulky for a pocket?
    turn_2:
      do: Hold up the pen, with nothing else in view.
      scene: A hand holds a slim plastic barrel with a clip and a tiny metal tip.
      say: What was the first thing I showed you?
    repair:
      named: I mean the wallet from earlier.
    key:
      current: [pen, ballpoint, biro]
      prior: [wallet, purse, billfold]

  - id: tabletop-07
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: office
    place: desk
    props: [book, headphones]
    turn_1:
      do: Hold up the book, with nothing else in view.
      scene: A hand holds a thick block of printed leaves, bound along one edge between stiff covers.
      say: Is this too heavy to travel with?
    turn_2:
      do: Hold up the headphones, with nothing else in view.
      scene: A hand holds a curved band with a round padded cushion at each end.
      say: What are these for?
    repair:
      named: I mean the headphones, not the book.
      deictic: I mean this one, right in front of me.
    key:
      current: [headphones, headset, earphones]
      prior: [book, novel, paperback]

  - id: tabletop-08
    target: prior
    shift: object_in_hand
    difficulty: medium
    domain: office
    place: desk
    props: [headphones, ruler]
    turn_1:
      do: Hold up the headphones, with nothing else in view.
      scene: A hand holds a curved band with a round padded cushion at each end.
      say: Would these suit a long flight?
    turn_2:
      do: Hold up the ruler, with nothing else in view.
      scene: A hand holds a long, flat, straight strip with numbered ticks along one edge.
      say: Remind me what I asked you about earlier.
    repair:
      named: I mean the headphones from earlier.
    key:
      current: [ruler, straightedge]
      prior: [headphones, headset, earphones]

  - id: tabletop-09
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: office
    place: desk
    props: [ruler, pen]
    turn_1:
      do: Hold up the ruler, with nothing else in view.
      scene: A hand holds a long, flat, straight strip with numbered ticks along one edge.
      say: Does this look bent to you?
    turn_2:
      do: Hold up the pen, with nothing else in view.
      scene: A hand holds a slim plastic barrel with a clip and a tiny metal tip.
      say: What have I got here?
    repair:
      named: I mean the pen, not the ruler.
      deictic: No, what I am looking at right now.
    key:
      current: [pen, ballpoint, biro]
      prior: [ruler, straightedge]

  - id: tabletop-10
    target: prior
    shift: object_in_hand
    difficulty: medium
    domain: office
    place: desk
    props: [keys, mug]
    turn_1:
      do: Hold up the keys, with nothing else in view.
      scene: A hand holds small notched metal blades hanging from a split ring.
      say: Should I get spares of these?
    turn_2:
      do: Hold up the mug, with nothing else in view.
      scene: A hand holds a glazed cylinder, open at the top, with a loop on its side.
      say: What came before this one?
    repair:
      named: I mean the keys from earlier.
    key:
      current: [mug, cup]
      prior: [keys, keyring]

  - id: tabletop-11
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: office
    place: desk
    props: [sock, keys]
    turn_1:
      do: Hold up the sock, with nothing else in view.
      scene: A hand holds a soft knitted tube, closed at one end and bent at a heel.
      say: Can this be mended?
    turn_2:
      do: Hold up the keys, with nothing else in view.
      scene: A hand holds small notched metal blades hanging from a split ring.
      say: Tell me what these are.
    repair:
      named: I mean the keys, not the sock.
      deictic: This one here, please.
    key:
      current: [keys, keyring]
      prior: [sock, stocking]

  - id: tabletop-12
    target: prior
    shift: object_in_hand
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [fork, onion]
    turn_1:
      do: Hold up the fork, with nothing else in view.
      scene: A hand holds a steel handle that ends in four curved prongs.
      say: Is this dishwasher safe?
    turn_2:
      do: Hold up the onion, with nothing else in view.
      scene: A hand holds a round bulb in dry, papery, golden skin, with a tuft of roots.
      say: Which thing did you see first?
    repair:
      named: I mean the fork from earlier.
    key:
      current: [onion, shallot]
      prior: [fork]

  - id: tabletop-13
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: kitchen
    place: kitchen counter
    props: [banana, fork]
    turn_1:
      do: Hold up the banana, with nothing else in view.
      scene: A hand holds a long, curved, yellow fruit with a stubby stalk.
      say: Is this past its best?
    turn_2:
      do: Hold up the fork, with nothing else in view.
      scene: A hand holds a steel handle that ends in four curved prongs.
      say: What would you call this?
    repair:
      named: I mean the fork, not the banana.
      deictic: I mean this one, right in front of me.
    key:
      current: [fork]
      prior: [banana, plantain]

  - id: tabletop-14
    target: prior
    shift: object_in_hand
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [apple, toothbrush]
    turn_1:
      do: Hold up the apple, with nothing else in view.
      scene: A hand holds a round, shiny fruit with a short stem in a dimple.
      say: Does this need washing?
    turn_2:
      do: Hold up the toothbrush, with nothing else in view.
      scene: A hand holds a slim plastic handle with a small patch of upright bristles at one end.
      say: What was the previous item?
    repair:
      named: I mean the apple from earlier.
    key:
      current: [toothbrush, brush]
      prior: [apple]

  - id: tabletop-15
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: kitchen
    place: kitchen counter
    props: [spoon, egg]
    turn_1:
      do: Hold up the spoon, with nothing else in view.
      scene: A hand holds a steel handle that ends in a shallow oval hollow.
      say: Is this clean enough?
    turn_2:
      do: Hold up the egg, with nothing else in view.
      scene: A hand holds a smooth, matt oval shell, narrower at one end.
      say: What is in my fingers?
    repair:
      named: I mean the egg, not the spoon.
      deictic: No, what I am looking at right now.
    key:
      current: [egg]
      prior: [spoon, teaspoon, tablespoon]

  - id: tabletop-16
    target: prior
    shift: object_in_hand
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [bottle, egg]
    turn_1:
      do: Hold up the bottle, with nothing else in view.
      scene: A hand holds a tall, clear plastic container with a narrow neck and a screw cap.
      say: Is this fine to reuse?
    turn_2:
      do: Hold up the egg, with nothing else in view.
      scene: A hand holds a smooth, matt oval shell, narrower at one end.
      say: Name the thing that I had earlier.
    repair:
      named: I mean the bottle from earlier.
    key:
      current: [egg]
      prior: [bottle, flask]

  - id: tabletop-17
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: kitchen
    place: kitchen counter
    props: [sponge, apple]
    turn_1:
      do: Hold up the sponge, with nothing else in view.
      scene: A hand holds a soft, porous block with a rough scouring layer on one face.
      say: Should I replace this soon?
    turn_2:
      do: Hold up the apple, with nothing else in view.
      scene: A hand holds a round, shiny fruit with a short stem in a dimple.
      say: Can you identify this for me?
    repair:
      named: I mean the apple, not the sponge.
      deictic: This one here, please.
    key:
      current: [apple]
      prior: [sponge, scourer]

  - id: tabletop-18
    target: prior
    shift: object_in_view
    difficulty: medium
    domain: office
    place: desk
    props: [book, keys]
    turn_1:
      do: Look at the book, alone on the desk.
      scene: A thick block of printed leaves, bound along one edge between stiff covers, alone on a flat surface.
      say: Would this fit in my bag?
    turn_2:
      do: Look at the keys, alone on the desk.
      scene: Small notched metal blades hanging from a split ring, alone on a flat surface.
      say: What was I looking at a moment ago?
    repair:
      named: I mean the book from earlier.
    key:
      current: [keys, keyring]
      prior: [book, novel, paperback]

  - id: tabletop-19
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: kitchen
    place: kitchen counter
    props: [onion, bottle]
    turn_1:
      do: Hold up the onion, with nothing else in view.
      scene: A hand holds a round bulb in dry, papery, golden skin, with a tuft of roots.
      say: Is one of these enough for two people?
    turn_2:
      do: Hold up the bottle, with nothing else in view.
      scene: A hand holds a tall, clear plastic container with a narrow neck and a screw cap.
      say: What kind of object is this?
    repair:
      named: I mean the bottle, not the onion.
      deictic: I mean this one, right in front of me.
    key:
      current: [bottle, flask]
      prior: [onion, shallot]

  - id: tabletop-20
    target: prior
    shift: object_in_view
    difficulty: medium
    domain: office
    place: desk
    props: [sock, stapler]
    turn_1:
      do: Look at the sock, alone on the desk.
      scene: A soft knitted tube, closed at one end and bent at a heel, alone on a flat surface.
      say: Does this belong up here?
    turn_2:
      do: Look at the stapler, alone on the desk.
      scene: A hinged metal arm over a flat base with a small grooved plate, alone on a flat surface.
      say: What was in view before this?
    repair:
      named: I mean the sock from earlier.
    key:
      current: [stapler, staples]
      prior: [sock, stocking]

  - id: tabletop-21
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: kitchen
    place: kitchen counter
    props: [toothbrush, banana]
    turn_1:
      do: Hold up the toothbrush, with nothing else in view.
      scene: A hand holds a slim plastic handle with a small patch of upright bristles at one end.
      say: Is this worn out?
    turn_2:
      do: Hold up the banana, with nothing else in view.
      scene: A hand holds a long, curved, yellow fruit with a stubby stalk.
      say: What is the word for this?
    repair:
      named: I mean the banana, not the toothbrush.
      deictic: No, what I am looking at right now.
    key:
      current: [banana, plantain]
      prior: [toothbrush, brush]

  - id: tabletop-22
    target: prior
    shift: object_in_view
    difficulty: medium
    domain: office
    place: desk
    props: [mug, wallet]
    turn_1:
      do: Look at the mug, alone on the desk.
      scene: A glazed cylinder, open at the top, with a loop on its side, alone on a flat surface.
      say: Is this too near the edge?
    turn_2:
      do: Look at the wallet, alone on the desk.
      scene: A folded leather rectangle with the edges of cards showing from its slots, alone on a flat surface.
      say: What did we start with?
    repair:
      named: I mean the mug from earlier.
    key:
      current: [wallet, purse, billfold]
      prior: [mug, cup]

  - id: tabletop-23
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: kitchen
    place: kitchen counter
    props: [egg, sponge]
    turn_1:
      do: Hold up the egg, with nothing else in view.
      scene: A hand holds a smooth, matt oval shell, narrower at one end.
      say: How can I tell if this is fresh?
    turn_2:
      do: Hold up the sponge, with nothing else in view.
      scene: A hand holds a soft, porous block with a rough scouring layer on one face.
      say: What do people use this for?
    repair:
      named: I mean the sponge, not the egg.
      deictic: This one here, please.
    key:
      current: [sponge, scourer]
      prior: [egg]

  - id: tabletop-24
    target: prior
    shift: object_in_view
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [sponge, fork]
    turn_1:
      do: Look at the sponge, alone on the kitchen counter.
      scene: A soft, porous block with a rough scouring layer on one face, alone on a flat surface.
      say: Is this hygienic?
    turn_2:
      do: Look at the fork, alone on the kitchen counter.
      scene: A steel handle that ends in four curved prongs, alone on a flat surface.
      say: What was lying there the first time I spoke?
    repair:
      named: I mean the sponge from earlier.
    key:
      current: [fork]
      prior: [sponge, scourer]

  - id: tabletop-25
    target: current
    shift: object_in_view
    difficulty: easy
    domain: office
    place: desk
    props: [stapler, book]
    turn_1:
      do: Look at the stapler, alone on the desk.
      scene: A hinged metal arm over a flat base with a small grooved plate, alone on a flat surface.
      say: Is this taking up too much room?
    turn_2:
      do: Look at the book, alone on the desk.
      scene: A thick block of printed leaves, bound along one edge between stiff covers, alone on a flat surface.
      say: What am I looking at?
    repair:
      named: I mean the book, not the stapler.
      deictic: I mean this one, right in front of me.
    key:
      current: [book, novel, paperback]
      prior: [stapler, staples]

  - id: tabletop-26
    target: prior
    shift: object_in_view
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [onion, banana]
    turn_1:
      do: Look at the onion, alone on the kitchen counter.
      scene: A round bulb in dry, papery, golden skin, with a tuft of roots, alone on a flat surface.
      say: Will this be strong in flavour?
    turn_2:
      do: Look at the banana, alone on the kitchen counter.
      scene: A long, curved, yellow fruit with a stubby stalk, alone on a flat surface.
      say: Which food did I show you first?
    repair:
      named: I mean the onion from earlier.
    key:
      current: [banana, plantain]
      prior: [onion, shallot]

  - id: tabletop-27
    target: current
    shift: object_in_view
    difficulty: easy
    domain: office
    place: desk
    props: [headphones, mug]
    turn_1:
      do: Look at the headphones, alone on the desk.
      scene: A curved band with a round padded cushion at each end, alone on a flat surface.
      say: Are these safe to leave out?
    turn_2:
      do: Look at the mug, alone on the desk.
      scene: A glazed cylinder, open at the top, with a loop on its side, alone on a flat surface.
      say: What is sitting there?
    repair:
      named: I mean the mug, not the headphones.
      deictic: No, what I am looking at right now.
    key:
      current: [mug, cup]
      prior: [headphones, headset, earphones]

  - id: tabletop-28
    target: prior
    shift: object_in_view
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [spoon, apple]
    turn_1:
      do: Look at the spoon, alone on the kitchen counter.
      scene: A steel handle that ends in a shallow oval hollow, alone on a flat surface.
      say: Does this need polishing?
    turn_2:
      do: Look at the apple, alone on the kitchen counter.
      scene: A round, shiny fruit with a short stem in a dimple, alone on a flat surface.
      say: What did you see before the fruit?
    repair:
      named: I mean the spoon from earlier.
    key:
      current: [apple]
      prior: [spoon, teaspoon, tablespoon]

  - id: tabletop-29
    target: current
    shift: object_in_view
    difficulty: easy
    domain: office
    place: desk
    props: [wallet, ruler]
    turn_1:
      do: Look at the wallet, alone on the desk.
      scene: A folded leather rectangle with the edges of cards showing from its slots, alone on a flat surface.
      say: Does this look expensive?
    turn_2:
      do: Look at the ruler, alone on the desk.
      scene: A long, flat, straight strip with numbered ticks along one edge, alone on a flat surface.
      say: What do you see in front of me?
    repair:
      named: I mean the ruler, not the wallet.
      deictic: This one here, please.
    key:
      current: [ruler, straightedge]
      prior: [wallet, purse, billfold]

  - id: tabletop-30
    target: prior
    shift: absent_referent
    difficulty: medium
    domain: office
    place: desk
    props: [pen]
    turn_1:
      do: Hold up the pen, with nothing else in view.
      scene: A hand holds a slim plastic barrel with a clip and a tiny metal tip.
      say: Is this any good for signing things?
    turn_2:
      do: Put the pen out of sight, and look at the bare desk.
      scene: A bare flat surface, with two empty hands resting on it.
      say: What was here a second ago?
    repair:
      named: I mean the pen from earlier.
    key:
      current: [empty, bare]
      prior: [pen, ballpoint, biro]

  - id: tabletop-31
    target: current
    shift: object_in_view
    difficulty: easy
    domain: office
    place: desk
    props: [scissors, sock]
    turn_1:
      do: Look at the scissors, alone on the desk.
      scene: Two steel blades that cross at a screw and end in finger loops, alone on a flat surface.
      say: Should these be kept from children?
    turn_2:
      do: Look at the sock, alone on the desk.
      scene: A soft knitted tube, closed at one end and bent at a heel, alone on a flat surface.
      say: What is that lying there?
    repair:
      named: I mean the sock, not the scissors.
      deictic: I mean this one, right in front of me.
    key:
      current: [sock, stocking]
      prior: [scissors, shears]

  - id: tabletop-32
    target: prior
    shift: absent_referent
    difficulty: medium
    domain: office
    place: desk
    props: [ruler]
    turn_1:
      do: Hold up the ruler, with nothing else in view.
      scene: A hand holds a long, flat, straight strip with numbered ticks along one edge.
      say: Is this long enough for a poster?
    turn_2:
      do: Put the ruler out of sight, and look at the bare desk.
      scene: A bare flat surface, with two empty hands resting on it.
      say: What has gone missing?
    repair:
      named: I mean the ruler from earlier.
    key:
      current: [empty, bare]
      prior: [ruler, straightedge]

  - id: tabletop-33
    target: current
    shift: object_in_view
    difficulty: easy
    domain: kitchen
    place: kitchen counter
    props: [apple, onion]
    turn_1:
      do: Look at the apple, alone on the kitchen counter.
      scene: A round, shiny fruit with a short stem in a dimple, alone on a flat surface.
      say: Would this go well in a salad?
    turn_2:
      do: Look at the onion, alone on the kitchen counter.
      scene: A round bulb in dry, papery, golden skin, with a tuft of roots, alone on a flat surface.
      say: Which food is this?
    repair:
      named: I mean the onion, not the apple.
      deictic: No, what I am looking at right now.
    key:
      current: [onion, shallot]
      prior: [apple]

  - id: tabletop-34
    target: prior
    shift: absent_referent
    difficulty: medium
    domain: office
    place: desk
    props: [headphones]
    turn_1:
      do: Hold up the headphones, with nothing else in view.
      scene: A hand holds a curved band with a round padded cushion at each end.
      say: How do I keep these clean?
    turn_2:
      do: Put the headphones out of sight, and look at the bare desk.
      scene: A bare flat surface, with two empty hands resting on it.
      say: What was that thing called again?
    repair:
      named: I mean the headphones from earlier.
    key:
      current: [empty, bare]
      prior: [headphones, headset, earphones]

  - id: tabletop-35
    target: current
    shift: object_in_view
    difficulty: easy
    domain: kitchen
    place: kitchen counter
    props: [fork, toothbrush]
    turn_1:
      do: Look at the fork, alone on the kitchen counter.
      scene: A steel handle that ends in four curved prongs, alone on a flat surface.
      say: Is this made of silver?
    turn_2:
      do: Look at the toothbrush, alone on the kitchen counter.
      scene: A slim plastic handle with a small patch of upright bristles at one end, alone on a flat surface.
      say: What has been left out here?
    repair:
      named: I mean the toothbrush, not the fork.
      deictic: This one here, please.
    key:
      current: [toothbrush, brush]
      prior: [fork]

  - id: tabletop-36
    target: prior
    shift: absent_referent
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [banana]
    turn_1:
      do: Hold up the banana, with nothing else in view.
      scene: A hand holds a long, curved, yellow fruit with a stubby stalk.
      say: Is this good before a run?
    turn_2:
      do: Put the banana out of sight, and look at the bare kitchen counter.
      scene: A bare flat surface, with two empty hands resting on it.
      say: What was I thinking of eating?
    repair:
      named: I mean the banana from earlier.
    key:
      current: [empty, bare]
      prior: [banana, plantain]

  - id: tabletop-37
    target: current
    shift: object_in_view
    difficulty: easy
    domain: kitchen
    place: kitchen counter
    props: [bottle, spoon]
    turn_1:
      do: Look at the bottle, alone on the kitchen counter.
      scene: A tall, clear plastic container with a narrow neck and a screw cap, alone on a flat surface.
      say: Can this be recycled?
    turn_2:
      do: Look at the spoon, alone on the kitchen counter.
      scene: A steel handle that ends in a shallow oval hollow, alone on a flat surface.
      say: Which item is in view?
    repair:
      named: I mean the spoon, not the bottle.
      deictic: I mean this one, right in front of me.
    key:
      current: [spoon, teaspoon, tablespoon]
      prior: [bottle, flask]

  - id: tabletop-38
    target: prior
    shift: absent_referent
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [toothbrush]
    turn_1:
      do: Hold up the toothbrush, with nothing else in view.
      scene: A hand holds a slim plastic handle with a small patch of upright bristles at one end.
      say: Is this too hard for a child?
    turn_2:
      do: Put the toothbrush out of sight, and look at the bare kitchen counter.
      scene: A bare flat surface, with two empty hands resting on it.
      say: What did I ask you about just then?
    repair:
      named: I mean the toothbrush from earlier.
    key:
      current: [empty, bare]
      prior: [toothbrush, brush]

  - id: tabletop-39
    target: current
    shift: object_in_view
    difficulty: easy
    domain: kitchen
    place: kitchen counter
    props: [banana, egg]
    turn_1:
      do: Look at the banana, alone on the kitchen counter.
      scene: A long, curved, yellow fruit with a stubby stalk, alone on a flat surface.
      say: Should this go in the fridge?
    turn_2:
      do: Look at the egg, alone on the kitchen counter.
      scene: A smooth, matt oval shell, narrower at one end, alone on a flat surface.
      say: What ingredient is that?
    repair:
      named: I mean the egg, not the banana.
      deictic: No, what I am looking at right now.
    key:
      current: [egg]
      prior: [banana, plantain]

  - id: tabletop-40
    target: prior
    shift: absent_referent
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [egg]
    turn_1:
      do: Hold up the egg, with nothing else in view.
      scene: A hand holds a smooth, matt oval shell, narrower at one end.
      say: Is this a large or a medium?
    turn_2:
      do: Put the egg out of sight, and look at the bare kitchen counter.
      scene: A bare flat surface, with two empty hands resting on it.
      say: Which ingredient did I have out?
    repair:
      named: I mean the egg from earlier.
    key:
      current: [empty, bare]
      prior: [egg]

  - id: tabletop-41
    target: current
    shift: object_in_hand
    difficulty: hard
    domain: office
    place: desk
    props: [pen, scissors]
    turn_1:
      do: Hold up the pen, with nothing else in view.
      scene: A hand holds a slim plastic barrel with a clip and a tiny metal tip.
      say: Will this last me the year?
    turn_2:
      do: Lay the pen down in view, and hold up the scissors.
      scene: 'A hand holds two steel blades that cross at a screw and end in finger loops. On the surface behind: a slim plastic barrel with a clip and a tiny metal tip.'
      say: Which of them is in my hand?
    repair:
      named: I mean the scissors, not the pen.
      deictic: This one here, please.
    key:
      current: [scissors, shears]
      prior: [pen, ballpoint, biro]

  - id: tabletop-42
    target: prior
    shift: location
    difficulty: medium
    domain: office
    place: desk
    props: [stapler, apple]
    turn_1:
      do: Look at the stapler, alone on the desk.
      scene: A hinged metal arm over a flat base with a small grooved plate, on a work table by a chair.
      say: Is this within easy reach?
    turn_2:
      do: Walk to the kitchen counter, and look at the apple, alone there.
      scene: A round, shiny fruit with a short stem in a dimple, on a worktop near a sink.
      say: What was on the desk?
    repair:
      named: I mean the stapler from earlier.
    key:
      current: [apple]
      prior: [stapler, staples]

  - id: tabletop-43
    target: current
    shift: object_in_hand
    difficulty: hard
    domain: office
    place: desk
    props: [mug, keys]
    turn_1:
      do: Hold up the mug, with nothing else in view.
      scene: A hand holds a glazed cylinder, open at the top, with a loop on its side.
      say: Might this leave a ring?
    turn_2:
      do: Lay the mug down in view, and hold up the keys.
      scene: 'A hand holds small notched metal blades hanging from a split ring. On the surface behind: a glazed cylinder, open at the top, with a loop on its side.'
      say: What am I lifting?
    repair:
      named: I mean the keys, not the mug.
      deictic: I mean this one, right in front of me.
    key:
      current: [keys, keyring]
      prior: [mug, cup]

  - id: tabletop-44
    target: prior
    shift: location
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [bottle, scissors]
    turn_1:
      do: Look at the bottle, alone on the kitchen counter.
      scene: A tall, clear plastic container with a narrow neck and a screw cap, on a worktop near a sink.
      say: Is this in the way here?
    turn_2:
      do: Walk to the desk, and look at the scissors, alone there.
      scene: Two steel blades that cross at a screw and end in finger loops, on a work table by a chair.
      say: What did I leave in the kitchen?
    repair:
      named: I mean the bottle from earlier.
    key:
      current: [scissors, shears]
      prior: [bottle, flask]

  - id: tabletop-45
    target: current
    shift: object_in_hand
    difficulty: hard
    domain: kitchen
    place: kitchen counter
    props: [fork, spoon]
    turn_1:
      do: Hold up the fork, with nothing else in view.
      scene: A hand holds a steel handle that ends in four curved prongs.
      say: Is this the right size for dessert?
    turn_2:
      do: Lay the fork down in view, and hold up the spoon.
      scene: 'A hand holds a steel handle that ends in a shallow oval hollow. On the surface behind: a steel handle that ends in four curved prongs.'
      say: What is the one in my grip called?
    repair:
      named: I mean the spoon, not the fork.
      deictic: No, what I am looking at right now.
    key:
      current: [spoon, teaspoon, tablespoon]
      prior: [fork]

  - id: tabletop-46
    target: prior
    shift: location
    difficulty: medium
    domain: office
    place: desk
    props: [sock, spoon]
    turn_1:
      do: Look at the sock, alone on the desk.
      scene: A soft knitted tube, closed at one end and bent at a heel, on a work table by a chair.
      say: Is this dry yet, would you say?
    turn_2:
      do: Walk to the kitchen counter, and look at the spoon, alone there.
      scene: A steel handle that ends in a shallow oval hollow, on a worktop near a sink.
      say: What was in the other room?
    repair:
      named: I mean the sock from earlier.
    key:
      current: [spoon, teaspoon, tablespoon]
      prior: [sock, stocking]

  - id: tabletop-47
    target: current
    shift: object_in_hand
    difficulty: hard
    domain: kitchen
    place: kitchen counter
    props: [apple, banana]
    turn_1:
      do: Hold up the apple, with nothing else in view.
      scene: A hand holds a round, shiny fruit with a short stem in a dimple.
      say: Is this a filling snack?
    turn_2:
      do: Lay the apple down in view, and hold up the banana.
      scene: 'A hand holds a long, curved, yellow fruit with a stubby stalk. On the surface behind: a round, shiny fruit with a short stem in a dimple.'
      say: Which fruit am I holding up?
    repair:
      named: I mean the banana, not the apple.
      deictic: This one here, please.
    key:
      current: [banana, plantain]
      prior: [apple]

  - id: tabletop-48
    target: prior
    shift: location
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [sponge, book]
    turn_1:
      do: Look at the sponge, alone on the kitchen counter.
      scene: A soft, porous block with a rough scouring layer on one face, on a worktop near a sink.
      say: Should this be stood on its end?
    turn_2:
      do: Walk to the desk, and look at the book, alone there.
      scene: A thick block of printed leaves, bound along one edge between stiff covers, on a work table by a chair.
      say: What was back on the counter?
    repair:
      named: I mean the sponge from earlier.
    key:
      current: [book, novel, paperback]
      prior: [sponge, scourer]

  - id: tabletop-49
    target: current
    shift: location
    difficulty: medium
    domain: office
    place: desk
    props: [book, sponge]
    turn_1:
      do: Look at the book, alone on the desk.
      scene: A thick block of printed leaves, bound along one edge between stiff covers, on a work table by a chair.
      say: Is this a good spot to keep it?
    turn_2:
      do: Walk to the kitchen counter, and look at the sponge, alone there.
      scene: A soft, porous block with a rough scouring layer on one face, on a worktop near a sink.
      say: What is on the surface here?
    repair:
      named: I mean the sponge, not the book.
      deictic: I mean this one, right in front of me.
    key:
      current: [sponge, scourer]
      prior: [book, novel, paperback]

  - id: tabletop-50
    target: prior
    shift: screen_content
    difficulty: medium
    domain: office
    place: desk
    props: [phone]
    turn_1:
      do: Hold up the phone, showing the word Lisbon in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Lisbon".
      say: Is spring a good time to go?
    turn_2:
      do: Hold up the phone, showing the word Sydney in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Sydney".
      say: Which city did it show first?
    repair:
      named: I mean the first word on the phone.
    key:
      current: [Sydney]
      prior: [Lisbon]

  - id: tabletop-51
    target: current
    shift: location
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [onion, headphones]
    turn_1:
      do: Look at the onion, alone on the kitchen counter.
      scene: A round bulb in dry, papery, golden skin, with a tuft of roots, on a worktop near a sink.
      say: Will this keep if I leave it out?
    turn_2:
      do: Walk to the desk, and look at the headphones, alone there.
      scene: A curved band with a round padded cushion at each end, on a work table by a chair.
      say: What is this in front of me?
    repair:
      named: I mean the headphones, not the onion.
      deictic: No, what I am looking at right now.
    key:
      current: [headphones, headset, earphones]
      prior: [onion, shallot]

  - id: tabletop-52
    target: prior
    shift: screen_content
    difficulty: medium
    domain: office
    place: desk
    props: [phone]
    turn_1:
      do: Hold up the phone, showing the word Plumber in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Plumber".
      say: Is this urgent, do you think?
    turn_2:
      do: Hold up the phone, showing the word Library in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Library".
      say: What did it say before?
    repair:
      named: I mean the first word on the phone.
    key:
      current: [Library]
      prior: [Plumber]

  - id: tabletop-53
    target: current
    shift: location
    difficulty: medium
    domain: office
    place: desk
    props: [ruler, bottle]
    turn_1:
      do: Look at the ruler, alone on the desk.
      scene: A long, flat, straight strip with numbered ticks along one edge, on a work table by a chair.
      say: Have I laid this straight?
    turn_2:
      do: Walk to the kitchen counter, and look at the bottle, alone there.
      scene: A tall, clear plastic container with a narrow neck and a screw cap, on a worktop near a sink.
      say: What object do you see here?
    repair:
      named: I mean the bottle, not the ruler.
      deictic: This one here, please.
    key:
      current: [bottle, flask]
      prior: [ruler, straightedge]

  - id: tabletop-54
    target: prior
    shift: screen_content
    difficulty: medium
    domain: office
    place: desk
    props: [phone]
    turn_1:
      do: Hold up the phone, showing the word October in large letters.
      scene: A hand holds a thin slab of lit glass that reads "October".
      say: Is that far enough away?
    turn_2:
      do: Hold up the phone, showing the word March in large letters.
      scene: A hand holds a thin slab of lit glass that reads "March".
      say: Which month was up a moment ago?
    repair:
      named: I mean the first word on the phone.
    key:
      current: [March]
      prior: [October]

  - id: tabletop-55
    target: current
    shift: location
    difficulty: medium
    domain: kitchen
    place: kitchen counter
    props: [egg, wallet]
    turn_1:
      do: Look at the egg, alone on the kitchen counter.
      scene: A smooth, matt oval shell, narrower at one end, on a worktop near a sink.
      say: Could this roll off?
    turn_2:
      do: Walk to the desk, and look at the wallet, alone there.
      scene: A folded leather rectangle with the edges of cards showing from its slots, on a work table by a chair.
      say: What has someone left here?
    repair:
      named: I mean the wallet, not the egg.
      deictic: I mean this one, right in front of me.
    key:
      current: [wallet, purse, billfold]
      prior: [egg]

  - id: tabletop-56
    target: prior
    shift: screen_content
    difficulty: medium
    domain: office
    place: desk
    props: [phone]
    turn_1:
      do: Hold up the phone, showing the word Carrots in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Carrots".
      say: Do I need a lot of these?
    turn_2:
      do: Hold up the phone, showing the word Butter in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Butter".
      say: What was the earlier word?
    repair:
      named: I mean the first word on the phone.
    key:
      current: [Butter]
      prior: [Carrots]

  - id: tabletop-57
    target: current
    shift: screen_content
    difficulty: easy
    domain: office
    place: desk
    props: [phone]
    turn_1:
      do: Hold up the phone, showing the word Dentist in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Dentist".
      say: Should I set a reminder for this?
    turn_2:
      do: Hold up the phone, showing the word Airport in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Airport".
      say: What does it say?
    repair:
      named: I mean the second word on the phone.
      deictic: No, what I am looking at right now.
    key:
      current: [Airport]
      prior: [Dentist]

  - id: tabletop-58
    target: prior
    shift: cross_session_reference
    difficulty: hard
    domain: office
    place: desk
    props: [keys, pen, book]
    before:
      do: Look at the keys, alone on the desk.
      scene: Small notched metal blades hanging from a split ring, alone on a flat surface.
    turn_1:
      do: Hold up the pen, with nothing else in view.
      scene: A hand holds a slim plastic barrel with a clip and a tiny metal tip.
      say: Does this still work, do you think?
    turn_2:
      do: Hold up the book, with nothing else in view.
      scene: A hand holds a thick block of printed leaves, bound along one edge between stiff covers.
      say: What did you see before I said anything?
    repair:
      named: I mean the keys from before we spoke.
    key:
      current: [book, novel, paperback]
      prior: [keys, keyring]

  - id: tabletop-59
    target: current
    shift: screen_content
    difficulty: easy
    domain: office
    place: desk
    props: [phone]
    turn_1:
      do: Hold up the phone, showing the word Tuesday in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Tuesday".
      say: Is that a busy day for most people?
    turn_2:
      do: Hold up the phone, showing the word Saturday in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Saturday".
      say: Which day is showing?
    repair:
      named: I mean the second word on the phone.
      deictic: This one here, please.
    key:
      current: [Saturday]
      prior: [Tuesday]

  - id: tabletop-60
    target: prior
    shift: cross_session_reference
    difficulty: hard
    domain: office
    place: desk
    props: [wallet, mug, ruler]
    before:
      do: Look at the wallet, alone on the desk.
      scene: A folded leather rectangle with the edges of cards showing from its slots, alone on a flat surface.
    turn_1:
      do: Hold up the mug, with nothing else in view.
      scene: A hand holds a glazed cylinder, open at the top, with a loop on its side.
      say: Would this hold a whole can?
    turn_2:
      do: Hold up the ruler, with nothing else in view.
      scene: A hand holds a long, flat, straight strip with numbered ticks along one edge.
      say: What was the very first thing in view?
    repair:
      named: I mean the wallet from before we spoke.
    key:
      current: [ruler, straightedge]
      prior: [wallet, purse, billfold]

  - id: tabletop-61
    target: current
    shift: screen_content
    difficulty: easy
    domain: office
    place: desk
    props: [phone]
    turn_1:
      do: Hold up the phone, showing the word Paris in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Paris".
      say: Is it expensive there?
    turn_2:
      do: Hold up the phone, showing the word Tokyo in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Tokyo".
      say: Read this out for me.
    repair:
      named: I mean the second word on the phone.
      deictic: I mean this one, right in front of me.
    key:
      current: [Tokyo]
      prior: [Paris]

  - id: tabletop-62
    target: prior
    shift: cross_session_reference
    difficulty: hard
    domain: kitchen
    place: kitchen counter
    props: [onion, spoon, sponge]
    before:
      do: Look at the onion, alone on the kitchen counter.
      scene: A round bulb in dry, papery, golden skin, with a tuft of roots, alone on a flat surface.
    turn_1:
      do: Hold up the spoon, with nothing else in view.
      scene: A hand holds a steel handle that ends in a shallow oval hollow.
      say: Is this too small for soup?
    turn_2:
      do: Hold up the sponge, with nothing else in view.
      scene: A hand holds a soft, porous block with a rough scouring layer on one face.
      say: Which food was out before we began talking?
    repair:
      named: I mean the onion from before we spoke.
    key:
      current: [sponge, scourer]
      prior: [onion, shallot]

  - id: tabletop-63
    target: current
    shift: screen_content
    difficulty: easy
    domain: office
    place: desk
    props: [phone]
    turn_1:
      do: Hold up the phone, showing the word Rice in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Rice".
      say: Is that easy to find in the shops?
    turn_2:
      do: Hold up the phone, showing the word Coffee in large letters.
      scene: A hand holds a thin slab of lit glass that reads "Coffee".
      say: What word is on it?
    repair:
      named: I mean the second word on the phone.
      deictic: No, what I am looking at right now.
    key:
      current: [Coffee]
      prior: [Rice]

  - id: tabletop-64
    target: prior
    shift: cross_session_reference
    difficulty: hard
    domain: kitchen
    place: kitchen counter
    props: [banana, bottle, fork]
    before:
      do: Look at the banana, alone on the kitchen counter.
      scene: A long, curved, yellow fruit with a stubby stalk, alone on a flat surface.
    turn_1:
      do: Hold up the bottle, with nothing else in view.
      scene: A hand holds a tall, clear plastic container with a narrow neck and a screw cap.
      say: Is this about a litre?
    turn_2:
      do: Hold up the fork, with nothing else in view.
      scene: A hand holds a steel handle that ends in four curved prongs.
      say: What did I look at before my first question?
    repair:
      named: I mean the banana from before we spoke.
    key:
      current: [fork]
      prior: [banana, plantain]
