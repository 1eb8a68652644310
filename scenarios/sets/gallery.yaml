format_version: 1
description: >-
  A model-written walk past 24 pictures, with speech. Three are photographs that come with scikit-image. The
  others were drawn by a model for wearbench, and pictures/drawings.svg is their source. All are large, distinct things
  that the default model can name, so its scores here say nothing of how it does on real footage.
scenarios:
  - id: gallery
    kind: walk
    stops:
      - id: cat
        scene: A furry, striped, brown face with green eyes, pointed ears, long whiskers and a small pink nose.
        key: [cat, kitten, kitty, tabby]
        picture: {photo: chelsea}
        say: Do you like this one?
        current: What is this object called?
        prior: What was the previous object?

      - id: bicycle
        scene: A thin red metal frame between two large spoked wheels, with a saddle, pedals and handlebars.
        key: [bicycle, bike, pushbike]
        picture: {file: pictures/bicycle.png}
        say: Is this worth keeping?
        current: What am I looking at?
        prior: What did I show you before this?

      - id: apple
        scene: A round, shiny red fruit, dimpled at the top, with a short brown stalk and one green leaf.
        key: [apple]
        picture: {file: pictures/apple.png}
        say: Is this expensive?
        current: What is in front of me?
        prior: What was the thing before this one?

      - id: umbrella
        scene: A dome of blue waterproof fabric, stretched over ribs, on a long stick with a hooked handle.
        key: [umbrella, brolly, parasol]
        picture: {file: pictures/umbrella.png}
        say: Is this one any good?
        current: What is this object called?
        prior: What did I show you before this?

      - id: guitar
        scene: A hollow wooden instrument with a curved waist, a round sound hole, a long neck and strings to strum.
        key: [guitar]
        picture: {file: pictures/guitar.png}
        say: Do you like this one?
        current: What am I looking at?
        prior: What was the thing before this one?

      - id: coffee
        scene: A hot, dark brown drink under tan foam, in a small red china vessel with a handle, on a matching saucer.
        key: [coffee, espresso, cup, mug]
        picture: {photo: coffee}
        say: Is this worth keeping?
        current: What is in front of me?
        prior: What was the previous object?

      - id: clock
        scene: A round white dial in a black rim, numbered from 1 to 12, with two black hands and a thin red one.
        key: [clock, timepiece]
        picture: {file: pictures/clock.png}
        say: Is this expensive?
        current: What is this object called?
        prior: What was the thing before this one?

      - id: fish
        scene: An orange animal with scales, fins, gills and a forked tail, swimming in pale blue water.
        key: [fish, goldfish]
        picture: {file: pictures/fish.png}
        say: Is this one any good?
        current: What am I looking at?
        prior: What was the previous object?

      - id: house
        scene: A small cream building with a pitched red roof, a chimney, two windows and a brown front door.
        key: [house, cottage, bungalow]
        picture: {file: pictures/house.png}
        say: Do you like this one?
        current: What is in front of me?
        prior: What did I show you before this?

      - id: banana
        scene: A long, curved fruit in a smooth yellow peel, with a short stalk at one end.
        key: [banana]
        picture: {file: pictures/banana.png}
        say: Is this worth keeping?
        current: What is this object called?
        prior: What was the previous object?

      - id: scissors
        scene: Two crossed steel blades that pivot on a screw, with two red loops for the fingers.
        key: [scissors, shears]
        picture: {file: pictures/scissors.png}
        say: Is this expensive?
        current: What am I looking at?
        prior: What did I show you before this?

      - id: rocket
        scene: A tall white cylinder with a nose cone stands on a launch pad between four masts, floodlit at dusk.
        key: [rocket, spacecraft, spaceship, launch vehicle]
        picture: {photo: rocket}
        say: Is this one any good?
        current: What is in front of me?
        prior: What was the thing before this one?

      - id: tree
        scene: A thick brown trunk that forks into branches under a wide, round crown of green leaves.
        key: [tree, oak]
        picture: {file: pictures/tree.png}
        say: Do you like this one?
        current: What is this object called?
        prior: What did I show you before this?

      - id: car
        scene: A low red road vehicle with a bonnet, a boot, two side windows and black tyres, seen from the side.
        key: [car, automobile, sedan, saloon]
        picture: {file: pictures/car.png}
        say: Is this worth keeping?
        current: What am I looking at?
        prior: What was the thing before this one?

      - id: butterfly
        scene: An insect with a thin black body, two antennae and four broad orange wings with white spots.
        key: [butterfly, moth]
        picture: {file: pictures/butterfly.png}
        say: Is this expensive?
        current: What is in front of me?
        prior: What was the previous object?

      - id: chair
        scene: A piece of wooden furniture for one person, with four legs, a flat square top and a tall slatted back.
        key: [chair, seat]
        picture: {file: pictures/chair.png}
        say: Is this one any good?
        current: What is this object called?
        prior: What was the thing before this one?

      - id: pizza
        scene: A triangular slice of flat baked dough with a thick crust, topped with melted cheese and red pepperoni.
        key: [pizza]
        picture: {file: pictures/pizza.png}
        say: Do you like this one?
        current: What am I looking at?
        prior: What was the previous object?

      - id: sailboat
        scene: A red hull floats on blue water, under a tall mast with two white triangles of canvas.
        key: [sailboat, boat, yacht, dinghy, ship]
        picture: {file: pictures/sailboat.png}
        say: Is this worth keeping?
        current: What is in front of me?
        prior: What did I show you before this?

      - id: key
        scene: A small, flat piece of brass with a ring at one end and notched teeth at the other, cut to fit a lock.
        key: [key]
        picture: {file: pictures/key.png}
        say: Is this expensive?
        current: What is this object called?
        prior: What was the previous object?

      - id: snowman
        scene: Three frozen white balls in a stack, with a black top hat, a red scarf, an orange nose and twigs for arms.
        key: [snowman]
        picture: {file: pictures/snowman.png}
        say: Is this one any good?
        current: What am I looking at?
        prior: What did I show you before this?

      - id: hammer
        scene: A tool with a wooden handle and a heavy steel head, which is flat on one side and has a claw on the other.
        key: [hammer, mallet]
        picture: {file: pictures/hammer.png}
        say: Do you like this one?
        current: What is in front of me?
        prior: What was the thing before this one?

      - id: sunflower
        scene: A ring of bright yellow petals round a large brown disc of seeds, on a tall green stem with two leaves.
        key: [sunflower, flower, daisy]
        picture: {file: pictures/sunflower.png}
        say: Is this worth keeping?
        current: What is this object called?
        prior: What did I show you before this?

      - id: candle
        scene: A short column of red wax on a brass dish, with a wick and a small yellow flame.
        key: [candle]
        picture: {file: pictures/candle.png}
        say: Is this expensive?
        current: What am I looking at?
        prior: What was the thing before this one?

      - id: carrot
        scene: A long, tapering orange root vegetable with a tuft of green stalks at its thick end.
        key: [carrot]
        picture: {file: pictures/carrot.png}
        say: Is this one any good?
        current: What is in front of me?
        prior: What was the previous object?
