format_version: 1
description: >-
  A model-written walk past 40 things that most homes have, room by room, for filming live. Leave out what you lack:
  any two stops can be neighbours, since no two share a name and each has all three lines.
scenarios:
  - id: home
    kind: walk
    stops:
      - id: fridge
        place: kitchen
        props: [fridge]
        do: Stand facing the fridge, with its door open.
        scene: A large upright cabinet stands open. It is lit inside, with chilled food on its shelves and in its door.
        key: [fridge, refrigerator, freezer]
        say: Do you like this one?
        current: What is this object called?
        prior: What was the previous object?

      - id: oven
        place: kitchen
        props: [oven]
        do: Look at the front of the oven.
        scene: A square metal appliance with a row of controls over a door that has a dark window and a long bar handle.
        key: [oven, cooker, stove]
        say: Is this worth keeping?
        current: What am I looking at?
        prior: What did I show you before this?

      - id: frying-pan
        place: kitchen
        props: [frying pan]
        do: Hold up an empty frying pan.
        scene: A wide, shallow, round metal vessel with a flat base, low sloping sides and one long handle.
        key: [frying pan, pan, skillet, frypan]
        say: Is this expensive?
        current: What is in front of me?
        prior: What was the thing before this one?

      - id: fork
        place: kitchen
        props: [fork]
        do: Hold up a fork, close to the camera.
        scene: A slim metal utensil with a flat handle that ends in a row of pointed prongs.
        key: [fork]
        say: Is this one any good?
        current: What is this object called?
        prior: What did I show you before this?

      - id: mug
        place: kitchen
        props: [mug]
        do: Hold up an empty mug, with its handle to one side.
        scene: A ceramic cylinder the size of a fist, open at the top, with a looped handle on its side.
        key: [mug, cup, teacup]
        say: Do you like this one?
        current: What am I looking at?
        prior: What was the thing before this one?

      - id: banana
        place: kitchen
        props: [banana]
        do: Hold up a banana.
        scene: A long, curved fruit in a smooth yellow peel, with a short stalk at one end.
        key: [banana]
        say: Is this worth keeping?
        current: What is in front of me?
        prior: What was the previous object?

      - id: plate
        place: kitchen
        props: [plate]
        do: Hold up an empty dinner plate, facing you.
        scene: A round, nearly flat piece of glazed crockery with a slightly raised rim, big enough for a meal.
        key: [plate, dish, platter]
        say: Is this expensive?
        current: What is this object called?
        prior: What was the thing before this one?

      - id: egg
        place: kitchen
        props: [egg]
        do: Hold up an egg, close to the camera.
        scene: A smooth oval with a thin, brittle shell, narrower at one end and small enough to lie in a palm.
        key: [egg]
        say: Is this one any good?
        current: What am I looking at?
        prior: What was the previous object?

      - id: bottle
        place: kitchen
        props: [bottle]
        do: Hold up a bottle of water.
        scene: A tall container of liquid that narrows to a neck, which is closed with a screw cap.
        key: [bottle, flask]
        say: Do you like this one?
        current: What is in front of me?
        prior: What did I show you before this?

      - id: bread
        place: kitchen
        props: [bread]
        do: Hold up some bread, out of its bag.
        scene: Baked dough with a brown crust and a soft inside that is full of small holes.
        key: [bread, loaf, toast]
        say: Is this worth keeping?
        current: What is this object called?
        prior: What was the previous object?

      - id: scissors
        place: kitchen
        props: [scissors]
        do: Hold up a pair of scissors, half open.
        scene: Two crossed steel blades that pivot on a screw, with two loops for the fingers.
        key: [scissors, shears]
        say: Is this expensive?
        current: What am I looking at?
        prior: What did I show you before this?

      - id: sponge
        place: kitchen
        props: [sponge]
        do: Hold up a washing-up sponge.
        scene: A small block of soft, porous foam that soaks up water, with a rough layer on one side.
        key: [sponge, scourer, scouring pad, scrubber]
        say: Is this one any good?
        current: What is in front of me?
        prior: What was the thing before this one?

      - id: tap
        place: bathroom
        props: [tap]
        do: Look closely at the tap over the basin.
        scene: A metal spout with a lever or knobs reaches over a basin that has a drain.
        key: [tap, faucet, spigot, sink]
        say: Do you like this one?
        current: What is this object called?
        prior: What did I show you before this?

      - id: toothbrush
        place: bathroom
        props: [toothbrush]
        do: Hold up a toothbrush, close to the camera.
        scene: A slim handle, about as long as a hand, with a small head of short bristles at one end.
        key: [toothbrush, tooth brush]
        say: Is this worth keeping?
        current: What am I looking at?
        prior: What was the thing before this one?

      - id: towel
        place: bathroom
        props: [towel]
        do: Hold up a towel, or look at one on its rail.
        scene: A large rectangle of thick, absorbent cotton with a surface of tiny loops, hanging in folds.
        key: [towel, washcloth, flannel]
        say: Is this expensive?
        current: What is in front of me?
        prior: What was the previous object?

      - id: comb
        place: bathroom
        props: [comb]
        do: Hold up a comb, close to the camera.
        scene: A flat, stiff strip with a long row of thin, closely spaced teeth along one edge.
        key: [comb]
        say: Is this one any good?
        current: What is this object called?
        prior: What was the thing before this one?

      - id: toilet-roll
        place: bathroom
        props: [toilet roll]
        do: Hold up a toilet roll.
        scene: A long strip of soft, perforated sheets, wound thickly round a short cardboard tube.
        key: [toilet roll, toilet paper, loo roll, toilet tissue, bathroom tissue]
        say: Do you like this one?
        current: What am I looking at?
        prior: What was the previous object?

      - id: pillow
        place: bedroom
        props: [pillow]
        do: Hold up a pillow from the bed.
        scene: A plump, soft, stuffed rectangle in a fabric case, big enough to rest a head on.
        key: [pillow, cushion]
        say: Is this worth keeping?
        current: What is in front of me?
        prior: What did I show you before this?

      - id: hanger
        place: bedroom
        props: [coat hanger]
        do: Hold up an empty coat hanger.
        scene: A light frame with two sloping shoulders and a hook at the top.
        key: [hanger, coat hanger, clothes hanger]
        say: Is this expensive?
        current: What is this object called?
        prior: What was the previous object?

      - id: sock
        place: bedroom
        props: [sock]
        do: Hold up one sock.
        scene: A small knitted tube with a ribbed opening, a bend at the heel and a closed toe.
        key: [sock, stocking]
        say: Is this one any good?
        current: What am I looking at?
        prior: What did I show you before this?

      - id: lamp
        place: bedroom
        props: [lamp]
        do: Look at a bedside or desk lamp.
        scene: A stem rises from a heavy base to a shade that surrounds an electric bulb.
        key: [lamp, lampshade, bedside light, reading light]
        say: Do you like this one?
        current: What is in front of me?
        prior: What was the thing before this one?

      - id: t-shirt
        place: bedroom
        props: [T-shirt]
        do: Spread a T-shirt out flat, and look down at it.
        scene: A thin cotton garment lies flat, with a round neck, two short sleeves and no buttons.
        key: [T-shirt, tee, shirt, tshirt]
        say: Is this worth keeping?
        current: What is this object called?
        prior: What did I show you before this?

      - id: belt
        place: bedroom
        props: [belt]
        do: Hold up a belt, with its buckle in view.
        scene: A long, narrow strap with a buckle at one end, long enough to go round a waist.
        key: [belt]
        say: Is this expensive?
        current: What am I looking at?
        prior: What was the thing before this one?

      - id: sofa
        place: living room
        props: [sofa]
        do: Stand back, and look at the whole sofa.
        scene: A long, upholstered piece of furniture with a padded back, wide enough for two or three people.
        key: [sofa, couch, settee, loveseat]
        say: Is this one any good?
        current: What is in front of me?
        prior: What was the previous object?

      - id: remote
        place: living room
        props: [remote control]
        do: Hold up a remote control, with its buttons towards you.
        scene: A slim plastic bar that fits in one hand, with rows of small buttons for power, volume and channels.
        key: [remote, remote control, controller, clicker, zapper]
        say: Do you like this one?
        current: What is this object called?
        prior: What was the thing before this one?

      - id: plant
        place: living room
        props: [house plant]
        do: Look at a house plant.
        scene: Green leaves grow on stems from a pot of soil.
        key: [plant, houseplant, pot plant]
        say: Is this worth keeping?
        current: What am I looking at?
        prior: What was the previous object?

      - id: book
        place: living room
        props: [book]
        do: Hold up a book, open at a page of text.
        scene: Many printed pages, bound along a spine between two covers, are held open.
        key: [book, novel, paperback, hardback, hardcover, textbook]
        say: Is this expensive?
        current: What is in front of me?
        prior: What did I show you before this?

      - id: clock
        place: living room
        props: [clock]
        do: Look at a clock that has hands.
        scene: A dial with twelve marks round its edge, and a long and a short hand that turn about its centre.
        key: [clock, timepiece]
        say: Is this one any good?
        current: What is this object called?
        prior: What was the previous object?

      - id: candle
        place: living room
        props: [candle]
        do: Hold up a candle. Leave it unlit.
        scene: A column of wax with a short wick at the top.
        key: [candle, tealight]
        say: Do you like this one?
        current: What am I looking at?
        prior: What did I show you before this?

      - id: laptop
        place: desk
        props: [laptop]
        do: Look at an open laptop, with nothing private on its screen.
        scene: A thin, hinged device stands open, with a screen in its upper half and rows of lettered buttons in its lower.
        key: [laptop, computer, MacBook, Chromebook]
        say: Is this worth keeping?
        current: What is in front of me?
        prior: What was the thing before this one?

      - id: pen
        place: desk
        props: [pen]
        do: Hold up a pen, close to the camera.
        scene: A thin stick, about as long as a hand, with a clip at one end and a fine inked tip at the other.
        key: [pen, biro, ballpoint]
        say: Is this expensive?
        current: What is this object called?
        prior: What did I show you before this?

      - id: envelope
        place: desk
        props: [envelope]
        do: Hold up an envelope, with its flap towards you.
        scene: A flat rectangle of folded paper, with a gummed flap along one edge.
        key: [envelope, letter, mail]
        say: Is this one any good?
        current: What am I looking at?
        prior: What was the thing before this one?

      - id: headphones
        place: desk
        props: [headphones]
        do: Hold up a pair of headphones or earphones.
        scene: A pair of small speakers, one for each ear, joined by a band or a wire.
        key: [headphones, earphones, earbuds, headset]
        say: Do you like this one?
        current: What is in front of me?
        prior: What was the previous object?

      - id: battery
        place: desk
        props: [AA battery]
        do: Hold up an AA battery, close to the camera.
        scene: A finger-sized metal cylinder with a printed wrapper, a plus sign and a small stud on one end.
        key: [battery, batteries, AA cell]
        say: Is this worth keeping?
        current: What is this object called?
        prior: What was the thing before this one?

      - id: coin
        place: desk
        props: [coin]
        do: Hold up a large coin, close to the camera.
        scene: A small, thin metal disc, stamped with a design and a value.
        key: [coin, penny, loose change]
        say: Is this expensive?
        current: What am I looking at?
        prior: What was the previous object?

      - id: shoe
        place: hall
        props: [shoe]
        do: Hold up one shoe, side on.
        scene: A stiff covering for one foot, with a sole, a heel, a tongue and laces.
        key: [shoe, trainer, sneaker, boot]
        say: Is this one any good?
        current: What is in front of me?
        prior: What did I show you before this?

      - id: key
        place: hall
        props: [door key]
        do: Hold up one door key, close to the camera.
        scene: A small, flat piece of metal with a wide head and a notched shaft, cut to fit a lock.
        key: [key, latchkey]
        say: Do you like this one?
        current: What is this object called?
        prior: What was the previous object?

      - id: umbrella
        place: hall
        props: [umbrella]
        do: Hold out an umbrella, open if there is room.
        scene: A canopy of waterproof fabric on folding metal ribs, round a central pole with a handle.
        key: [umbrella, brolly, parasol]
        say: Is this worth keeping?
        current: What am I looking at?
        prior: What did I show you before this?

      - id: wallet
        place: hall
        props: [wallet]
        do: Hold up a wallet, with no card's number in view.
        scene: A small, flat, folding case that fits in a pocket, with slots for cards and banknotes.
        key: [wallet, purse, billfold]
        say: Is this expensive?
        current: What is in front of me?
        prior: What was the thing before this one?

      - id: broom
        place: hall
        props: [broom]
        do: Stand a broom up, and look at its head.
        scene: A pole that reaches from the floor to the chest, with a wide head of long, stiff bristles at the bottom.
        key: [broom, broomstick, sweeping brush]
        say: Is this one any good?
        current: What is this object called?
        prior: What did I show you before this?
