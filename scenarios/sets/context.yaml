format_version: 1
description: >-
  Fifty model-written scenarios in sixteen domains, with the mix of shifts, targets and difficulty of the
  Wearable Assistant Context Benchmark. The situations and words are wearbench's own.
scenarios:
  - id: context-01
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: kitchen
    place: kitchen
    props: [peeler, grater]
    turn_1:
      do: Hold a peeler.
      scene: A hand grips a Y-shaped plastic handle with a slotted strip of steel swivelling across its fork.
      say: Which way should this face?
    turn_2:
      do: Hold a box grater.
      scene: A hand holds the top loop of a four-sided steel tower, punched all over with sharp raised holes.
      say: How do I keep my fingers safe with this?
    repair:
      named: I mean the grater, not the peeler.
      deictic: No, what I am looking at right now.
    key:
      current: [grater, grating, shred]
      prior: [peeler, peeling]

  - id: context-02
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: workshop
    place: workbench
    props: [tape measure, pliers]
    turn_1:
      do: Hold a tape measure, a little pulled out.
      scene: A hand holds a squat yellow case with a curved, ticked steel ribbon sticking out of it.
      say: Why is the hook on the end loose?
    turn_2:
      do: Hold pliers.
      scene: A hand squeezes two rubber-coated arms that cross at a rivet and end in ridged steel jaws.
      say: What sort of job is this good for?
    repair:
      named: I mean the pliers, not the tape measure.
      deictic: This one here, please.
    key:
      current: [pliers, gripping, bending wire]
      prior: [tape measure, measuring]

  - id: context-03
    target: current
    shift: object_in_hand
    difficulty: medium
    domain: garden
    place: garden
    props: [trowel, secateurs]
    turn_1:
      do: Hold a trowel over soil.
      scene: A gloved hand holds a short wooden grip with a pointed, dished steel scoop, dusted with earth.
      say: How deep can I go with this?
    turn_2:
      do: Hold secateurs.
      scene: A gloved hand holds two sprung red arms that close a short curved blade against a hook.
      say: How thick a piece will this manage?
    repair:
      named: I mean the secateurs, not the trowel.
      deictic: I mean this one, right in front of me.
    key:
      current: [secateurs, pruners, shears, branch]
      prior: [trowel, digging]

  - id: context-04
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: office
    place: desk
    props: [stapler, highlighter]
    turn_1:
      do: Hold a stapler.
      scene: A hand holds a black hinged arm over a flat base with a small grooved steel plate.
      say: How do I refill this?
    turn_2:
      do: Hold an uncapped highlighter.
      scene: A hand holds a fat fluorescent yellow barrel with a slanted felt tip.
      say: Will this show through on the other side?
    repair:
      named: I mean the highlighter, not the stapler.
      deictic: No, what I am looking at right now.
    key:
      current: [highlighter, marker, ink]
      prior: [stapler, staples]

  - id: context-05
    target: current
    shift: object_in_hand
    difficulty: medium
    domain: electronics
    place: desk
    props: [HDMI cable, Ethernet cable]
    turn_1:
      do: Hold up the plug of an HDMI cable.
      scene: Fingers hold a black lead that ends in a flat metal shell, wider on top, with two rows of tiny pins.
      say: Does it matter which way up this goes?
    turn_2:
      do: Hold up the plug of an Ethernet cable.
      scene: Fingers hold a blue lead that ends in a clear square block with eight gold strips and a springy tab.
      say: Where does this one plug in?
    repair:
      named: I mean the Ethernet cable, not the HDMI one.
      deictic: This one here, please.
    key:
      current: [Ethernet, router, network, RJ45]
      prior: [HDMI, television, monitor]

  - id: context-06
    target: current
    shift: object_in_hand
    difficulty: medium
    domain: art_craft
    place: desk
    props: [palette knife, fan brush]
    turn_1:
      do: Hold a palette knife.
      scene: A hand holds a wooden grip with a cranked neck and a thin, bendy, diamond-shaped steel plate.
      say: Should I clean this between colours?
    turn_2:
      do: Hold a fan brush.
      scene: A hand holds a long thin stick whose pale hairs spread out in a flat half circle.
      say: What effects can I get from this?
    repair:
      named: I mean the fan brush, not the palette knife.
      deictic: I mean this one, right in front of me.
    key:
      current: [fan brush, brush, bristles, foliage]
      prior: [palette knife, impasto, scraping]

  - id: context-07
    target: current
    shift: object_in_hand
    difficulty: hard
    domain: automotive
    place: garage
    props: [dipstick, tyre pressure gauge]
    turn_1:
      do: Hold the engine's dipstick.
      scene: A hand holds a yellow ring on a long, narrow steel strip, wet with amber film near two notches.
      say: Is that about where it should be?
    turn_2:
      do: Hold a tyre pressure gauge.
      scene: A hand holds a chrome tube with an angled nozzle at one end and a numbered white stick sliding from the other.
      say: When is the best time to take a reading with this?
    repair:
      named: I mean the tyre gauge, not the dipstick.
      deictic: No, what I am looking at right now.
    key:
      current: [tyre pressure gauge, tyre, tire, psi]
      prior: [dipstick, oil]

  - id: context-08
    target: current
    shift: object_in_hand
    difficulty: medium
    domain: fitness
    place: gym
    props: [resistance band, dumbbell]
    turn_1:
      do: Hold a resistance band.
      scene: Two hands stretch a wide, flat loop of green rubber between them.
      say: Could this snap on me?
    turn_2:
      do: Hold a dumbbell.
      scene: One hand grips a short knurled bar with a black six-sided block on each end.
      say: Give me a good move to do with this.
    repair:
      named: I mean the dumbbell, not the band.
      deictic: This one here, please.
    key:
      current: [dumbbell, curl, weight]
      prior: [resistance band, band, elastic]

  - id: context-09
    target: current
    shift: object_in_hand
    difficulty: hard
    domain: music
    place: living room
    props: [capo, clip-on tuner]
    turn_1:
      do: Hold a capo.
      scene: Fingers squeeze a small sprung metal clamp with one long, straight, rubber-lined bar.
      say: Will this leave a mark?
    turn_2:
      do: Hold a clip-on tuner.
      scene: Fingers squeeze a small sprung clip that carries a swivelling display with a needle and a letter.
      say: Where on the instrument should this go?
    repair:
      named: I mean the tuner, not the capo.
      deictic: I mean this one, right in front of me.
    key:
      current: [tuner, headstock, tuning]
      prior: [capo, fret]

  - id: context-10
    target: current
    shift: object_in_hand
    difficulty: easy
    domain: personal_care
    place: bathroom
    props: [nail clippers, tweezers]
    turn_1:
      do: Hold nail clippers.
      scene: Fingers hold a small steel lever over two curved jaws that meet edge to edge.
      say: Can these be sharpened?
    turn_2:
      do: Hold tweezers.
      scene: Fingers pinch two slim steel strips, joined at one end and slanted at the tips.
      say: What are these best for?
    repair:
      named: I mean the tweezers, not the clippers.
      deictic: No, what I am looking at right now.
    key:
      current: [tweezers, splinter, plucking, eyebrows]
      prior: [nail clippers, clippers, trimming]

  - id: context-11
    target: prior
    shift: object_in_hand
    difficulty: medium
    domain: household
    place: hallway
    props: [spray bottle, lint roller]
    turn_1:
      do: Hold a spray bottle.
      scene: A hand holds a clear container of blue liquid with a trigger and a twist nozzle.
      say: Do I need gloves?
    turn_2:
      do: Hold a lint roller.
      scene: A hand holds a plastic grip with a cylinder of sticky white sheets, flecked with fluff.
      say: Where should I store the one I had a minute ago?
    repair:
      named: I mean the spray bottle, not the lint roller.
    key:
      current: [lint roller, roller]
      prior: [spray bottle, spray, cleaner, chemicals]

  - id: context-12
    target: clarify
    shift: object_in_hand
    difficulty: hard
    domain: kitchen
    place: kitchen
    props: [wooden spoon, lemon, lime]
    turn_1:
      do: Hold a wooden spoon.
      scene: A hand holds a long pale stick with a shallow oval hollow at its end.
      say: Can this go in the dishwasher?
    turn_2:
      do: Hold a lemon in one hand and a lime in the other, level.
      scene: Two hands are raised side by side. One holds a yellow oval fruit, and the other a smaller green one.
      say: How much juice will I get out of that one?
    repair:
      named: There are two fruits here, and I have not said which I mean.
    key:
      current: [lemon, lime]
      prior: [wooden spoon, spoon]
      clarify: [which one, do you mean]

  - id: context-13
    target: current
    shift: object_state
    difficulty: easy
    domain: kitchen
    place: kitchen
    props: [bread, toaster]
    turn_1:
      do: Look at a plain slice of bread.
      scene: A soft, pale, square slab with a tan rim lies on a plate.
      say: Is this still fresh?
    turn_2:
      do: Look at the same slice, toasted black.
      scene: The square slab on the plate is stiff and black across its face, with a wisp of smoke.
      say: Would you eat this?
    repair:
      named: I mean now that it is burnt.
      deictic: No, what I am looking at right now.
    key:
      current: [burnt, charred, scrape, overdone]
      prior: [untoasted, plain bread]

  - id: context-14
    target: current
    shift: object_state
    difficulty: medium
    domain: kitchen
    place: kitchen
    props: [cream, bowl]
    turn_1:
      do: Look at runny cream in a bowl.
      scene: A thin white liquid sloshes in a steel basin as looped wires pass through it.
      say: Am I going fast enough?
    turn_2:
      do: Look at the cream once it is whipped.
      scene: The white mass in the steel basin stands up in sharp points that keep their shape.
      say: Should I carry on?
    repair:
      named: I mean the cream as it is now, standing up.
      deictic: This one here, please.
    key:
      current: [stiff peaks, stop, whipped, done]
      prior: [runny, keep whisking, keep going]

  - id: context-15
    target: current
    shift: object_state
    difficulty: medium
    domain: garden
    place: garden
    props: [pot plant, watering can]
    turn_1:
      do: Look at a pot plant in dry soil.
      scene: Leaves hang over a clay vessel whose earth is pale, cracked and shrunk from the rim.
      say: What do you make of this?
    turn_2:
      do: Look at the same pot, flooded.
      scene: The earth in the clay vessel is black and shiny, under a pool that spills over the rim.
      say: Does it need anything from me?
    repair:
      named: I mean now that it is flooded.
      deictic: I mean this one, right in front of me.
    key:
      current: [waterlogged, drain, overwatered, too much water]
      prior: [thirsty, needs water, too dry]

  - id: context-16
    target: current
    shift: object_state
    difficulty: hard
    domain: art_craft
    place: desk
    props: [watercolours, paper]
    turn_1:
      do: Look at a fresh watercolour wash.
      scene: A blue patch on thick white stock gleams under the lamp, with a bead of liquid along its lower edge.
      say: Is that too much pigment?
    turn_2:
      do: Look at the wash when it has dried.
      scene: The blue patch on the thick white stock is paler and evenly matt, with no shine anywhere.
      say: Can I put the next layer on?
    repair:
      named: I mean now that the shine has gone.
      deictic: No, what I am looking at right now.
    key:
      current: [is dry, go ahead, dried, ready]
      prior: [still wet, wait, bleed]

  - id: context-17
    target: current
    shift: object_state
    difficulty: easy
    domain: cycling
    place: garage
    props: [bicycle, pump]
    turn_1:
      do: Press a flat bicycle tyre.
      scene: A thumb sinks a black rubber hoop all the way down to its metal rim.
      say: How bad is this?
    turn_2:
      do: Press the tyre once it is pumped up.
      scene: A thumb pushes hard on the black rubber hoop, which stays round and barely gives.
      say: Is it okay to ride?
    repair:
      named: I mean now that it is pumped up.
      deictic: This one here, please.
    key:
      current: [inflated, firm, good to ride]
      prior: [flat, puncture, deflated]

  - id: context-18
    target: current
    shift: object_state
    difficulty: hard
    domain: household
    place: hallway
    props: [shirt, iron]
    turn_1:
      do: Look at a crumpled shirt.
      scene: A white buttoned garment lies on a padded board, covered in deep folds.
      say: How hot should I go for this?
    turn_2:
      do: Look at the shirt, pressed, with a scorch mark.
      scene: The white buttoned garment lies smooth, with a brown pointed patch on its chest.
      say: Is it fit to wear tonight?
    repair:
      named: I mean with that brown patch on it.
      deictic: I mean this one, right in front of me.
    key:
      current: [scorch, burn, stain, mark]
      prior: [wrinkled, creased, needs ironing]

  - id: context-19
    target: prior
    shift: object_state
    difficulty: medium
    domain: kitchen
    place: kitchen
    props: [apple, knife]
    turn_1:
      do: Look at a whole red apple.
      scene: A round fruit with unbroken red skin sits on a wooden slab.
      say: Is this a good one for baking?
    turn_2:
      do: Look at the apple, peeled and cut up.
      scene: Bare, cream-coloured wedges lie on the wooden slab, with no skin in sight.
      say: What colour was it on the outside?
    repair:
      named: I mean the apple before I peeled it.
    key:
      current: [cream, white]
      prior: [red]

  - id: context-20
    target: prior
    shift: object_state
    difficulty: hard
    domain: workshop
    place: workbench
    props: [plank, paint]
    turn_1:
      do: Look at a bare plank with a dark knot at its left end.
      scene: A length of bare, pale timber has a dark round whorl near its left end.
      say: Will this need much preparing?
    turn_2:
      do: Look at the plank, painted all over.
      scene: The length of timber is an even, glossy green from end to end.
      say: Which end had the flaw?
    repair:
      named: I mean the knot that showed before the paint went on.
    key:
      current: [green, no flaw]
      prior: [left]

  - id: context-21
    target: current
    shift: sequential_task
    difficulty: easy
    domain: kitchen
    place: kitchen
    props: [pasta, saucepan, colander]
    turn_1:
      do: Tip dry pasta into boiling water.
      scene: Stiff yellow rods slide from a hand into a deep vessel of bubbling liquid.
      say: Do I need to break these?
    turn_2:
      do: Pour the cooked pasta into a colander.
      scene: Limp yellow strands tumble into a perforated basin over the sink, in a cloud of steam.
      say: What comes after this step?
    repair:
      named: I mean after draining it.
      deictic: I mean this one, right in front of me.
    key:
      current: [sauce, drain, serve, toss]
      prior: [boil, simmer, minutes to cook]

  - id: context-22
    target: current
    shift: sequential_task
    difficulty: medium
    domain: workshop
    place: workbench
    props: [plank, saw, sandpaper]
    turn_1:
      do: Saw a plank.
      scene: A toothed steel blade moves back and forth through clamped timber, along a pencil line.
      say: Am I keeping it straight?
    turn_2:
      do: Sand the cut end.
      scene: A hand rubs a gritty brown sheet over the end of the timber, raising fine powder.
      say: How will I know when to stop?
    repair:
      named: I mean the sanding, not the sawing.
      deictic: No, what I am looking at right now.
    key:
      current: [sanding, smooth, sandpaper, grit]
      prior: [sawing, saw, cut through]

  - id: context-23
    target: current
    shift: sequential_task
    difficulty: medium
    domain: cycling
    place: garage
    props: [bicycle, tyre lever, inner tube]
    turn_1:
      do: Prise a tyre off its rim.
      scene: A flat plastic hook lifts the edge of a black rubber hoop over a spoked rim.
      say: Is it meant to be this stiff?
    turn_2:
      do: Hold the inner tube under water.
      scene: Hands hold a soft rubber ring under the surface in a basin, and a thread of bubbles rises from it.
      say: What is this telling me?
    repair:
      named: I mean the bubbles from the tube.
      deictic: This one here, please.
    key:
      current: [puncture, leak, hole, patch]
      prior: [tyre lever, bead, prise]

  - id: context-24
    target: current
    shift: sequential_task
    difficulty: hard
    domain: art_craft
    place: desk
    props: [fabric, pins, needle]
    turn_1:
      do: Pin a hem.
      scene: Fingers push short, bead-headed steel points through a folded edge of blue cloth.
      say: How far apart should these be?
    turn_2:
      do: Sew along the hem.
      scene: Fingers draw a slim eyed spike and a trailing white strand in and out along the folded edge.
      say: And how far apart for these?
    repair:
      named: I mean the stitches, not the pins.
      deictic: I mean this one, right in front of me.
    key:
      current: [stitches, stitching, thread, millimetres]
      prior: [pins, pinning]

  - id: context-25
    target: current
    shift: sequential_task
    difficulty: medium
    domain: household
    place: hallway
    props: [wall, masking tape, paint roller]
    turn_1:
      do: Tape along a skirting board.
      scene: Hands press a blue sticky strip along the top of a white board at the foot of a grey surface.
      say: Does it need to be exact?
    turn_2:
      do: Roll paint on the wall.
      scene: A fluffy cylinder on a wire frame leaves a wet cream band up the grey surface.
      say: Any tips for this part?
    repair:
      named: I mean rolling the paint, not the taping.
      deictic: No, what I am looking at right now.
    key:
      current: [paint roller, roller, coat, strokes]
      prior: [masking tape, taping]

  - id: context-26
    target: prior
    shift: sequential_task
    difficulty: medium
    domain: garden
    place: garden
    props: [seeds, compost, watering can]
    turn_1:
      do: Press three large seeds into a pot of compost.
      scene: A finger pushes three large striped teardrops into dark crumbly earth in a small vessel.
      say: Are they spaced well?
    turn_2:
      do: Water the pot.
      scene: Fine drops fall from a long spout on to smooth dark earth in the small vessel.
      say: How many did I put in?
    repair:
      named: I mean the seeds that I sowed before watering.
    key:
      current: [watering, sprinkling]
      prior: [three, '3']

  - id: context-27
    target: current
    shift: location
    difficulty: easy
    domain: household
    place: hallway
    props: [bed, washing machine]
    turn_1:
      do: Stand in a bedroom.
      scene: A wide padded platform with pillows and a quilt fills most of the room.
      say: How could I make it cosier in here?
    turn_2:
      do: Stand at the washing machine.
      scene: A white metal cube with a round glass door and a dial stands beside a basket of clothes.
      say: What should I check regularly in here?
    repair:
      named: I mean here by the washing machine.
      deictic: I mean this one, right in front of me.
    key:
      current: [washing machine, laundry, filter, washer]
      prior: [bedroom, mattress, bed]

  - id: context-28
    target: current
    shift: location
    difficulty: easy
    domain: shopping
    place: shop
    props: [fruit aisle, freezer aisle]
    turn_1:
      do: Stand in the fruit aisle.
      scene: Sloping crates are heaped with loose red, orange and green globes under price cards.
      say: What is in season at the moment?
    turn_2:
      do: Stand in the freezer aisle.
      scene: A row of tall glass doors, misted with frost, holds stacked boxes and tubs.
      say: How do I get things from here home safely?
    repair:
      named: I mean from the freezers.
      deictic: No, what I am looking at right now.
    key:
      current: [frozen, freezer, cool bag, thaw]
      prior: [fruit, bruise, produce]

  - id: context-29
    target: current
    shift: location
    difficulty: medium
    domain: travel
    place: station
    props: [ticket machine, platform]
    turn_1:
      do: Stand at a ticket machine.
      scene: A tall kiosk has a lit panel, a card slot and a low hatch.
      say: Is it cheaper to do this online?
    turn_2:
      do: Stand on a platform.
      scene: A long concrete ledge with a yellow line and bumpy tiles drops to two steel rails.
      say: Where is the best place to wait?
    repair:
      named: I mean here on the platform.
      deictic: This one here, please.
    key:
      current: [platform, behind the yellow line, train]
      prior: [ticket machine, queue]

  - id: context-30
    target: current
    shift: location
    difficulty: medium
    domain: fitness
    place: park
    props: [tennis court, running track]
    turn_1:
      do: Stand on a tennis court.
      scene: A green rectangle marked with white lines is split by a waist-high mesh.
      say: Where should a beginner stand?
    turn_2:
      do: Stand on a running track.
      scene: A rust-red rubbery oval is divided into numbered curving strips.
      say: Is there any etiquette I should know here?
    repair:
      named: I mean here on the track.
      deictic: I mean this one, right in front of me.
    key:
      current: [running track, lane, runners, track]
      prior: [tennis court, tennis, baseline]

  - id: context-31
    target: prior
    shift: location
    difficulty: hard
    domain: outdoors
    place: park
    props: [pond, playground]
    turn_1:
      do: Stand by a pond with ducks.
      scene: Brown birds with flat bills paddle on still water fringed with reeds.
      say: Is it all right to feed them?
    turn_2:
      do: Stand in a playground.
      scene: Seats hang on chains from a frame, beside a sloping steel chute with a ladder.
      say: What wildlife did we pass on the way?
    repair:
      named: I mean back at the pond.
    key:
      current: [playground, swings, slide]
      prior: [ducks, pond, mallards]

  - id: context-32
    target: clarify
    shift: location
    difficulty: hard
    domain: household
    place: hallway
    props: [two doors]
    turn_1:
      do: Stand in the kitchen.
      scene: A counter with a sink and a kettle runs under a glazed opening.
      say: Is there enough light in here?
    turn_2:
      do: Face two identical closed doors.
      scene: Two identical closed white panels with brass handles stand side by side, equally near.
      say: Does that one open inwards?
    repair:
      named: There are two doors, and I have not said which I mean.
    key:
      current: [left door, right door]
      prior: [kitchen, window]
      clarify: [which one, do you mean]

  - id: context-33
    target: current
    shift: object_in_view
    difficulty: easy
    domain: garden
    place: garden
    props: [rose bush, lavender]
    turn_1:
      do: Look at a rose bush.
      scene: Layered red blooms sit on woody stems armed with hooked thorns.
      say: When should I cut this back?
    turn_2:
      do: Look at lavender.
      scene: Slim purple spikes rise from a low mound of narrow grey-green leaves, with bees among them.
      say: What can I make from this?
    repair:
      named: I mean the lavender, not the rose.
      deictic: I mean this one, right in front of me.
    key:
      current: [lavender, sachets]
      prior: [rose bush, rose, petals]

  - id: context-34
    target: current
    shift: object_in_view
    difficulty: medium
    domain: automotive
    place: garage
    props: [car battery, washer reservoir]
    turn_1:
      do: Look at the car's battery.
      scene: A black block under the bonnet has two metal posts with thick red and black leads.
      say: How long do these usually last?
    turn_2:
      do: Look at the screenwash cap.
      scene: A blue flip cap, marked with a window and a fountain, tops a cloudy plastic neck.
      say: What goes in here?
    repair:
      named: I mean under the blue cap.
      deictic: No, what I am looking at right now.
    key:
      current: [screenwash, washer fluid, windscreen, windshield]
      prior: [car battery, battery, acid]

  - id: context-35
    target: current
    shift: object_in_view
    difficulty: hard
    domain: electronics
    place: desk
    props: [router, power strip]
    turn_1:
      do: Look at a router.
      scene: A slim white box with two stubby aerials shows a row of blinking green dots.
      say: Is this a good spot for it?
    turn_2:
      do: Look at a full power strip.
      scene: A long white bar on the floor has a plug in all six of its outlets, and one feeds a second bar.
      say: Do you see any problem with this?
    repair:
      named: I mean the power strip, not the router.
      deictic: This one here, please.
    key:
      current: [power strip, overload, daisy chain, extension]
      prior: [router, signal, wifi]

  - id: context-36
    target: prior
    shift: object_in_view
    difficulty: easy
    domain: music
    place: living room
    props: [ukulele, keyboard]
    turn_1:
      do: Look at a ukulele.
      scene: A small hollow wooden body with a round hole has a short neck and four nylon strings.
      say: Is this hard to learn?
    turn_2:
      do: Look at a keyboard.
      scene: A long row of white levers with shorter black ones between them rests on a stand.
      say: How is the first one I showed you tuned?
    repair:
      named: I mean the ukulele, not the keyboard.
    key:
      current: [keyboard, piano]
      prior: [ukulele, GCEA, uke]

  - id: context-37
    target: clarify
    shift: object_in_view
    difficulty: hard
    domain: office
    place: desk
    props: [notebook, three pens]
    turn_1:
      do: Look at a notebook.
      scene: A spiral-bound pad lies open at a ruled page.
      say: Is this a good size for meetings?
    turn_2:
      do: Look at a red, a blue and a black pen in a row.
      scene: Three capped sticks, red, blue and black, lie in a row. No hand is near any of them.
      say: Is that one allowed on official forms?
    repair:
      named: There are three pens, and I have not said which I mean.
    key:
      current: [red pen, blue pen, black pen]
      prior: [notebook]
      clarify: [which one, do you mean]

  - id: context-38
    target: prior
    shift: absent_referent
    difficulty: easy
    domain: kitchen
    place: kitchen
    props: [carton of milk]
    turn_1:
      do: Hold a carton of milk.
      scene: A hand holds a gabled white box with a screw cap and a picture of a cow.
      say: Is this the low-fat kind?
    turn_2:
      do: Put it out of sight, and look at the bare counter.
      scene: A bare stone surface, with two empty hands resting on it.
      say: How long will that keep once it is open?
    repair:
      named: I mean the milk that I was holding.
    key:
      current: [counter, worktop]
      prior: [carton of milk, milk, dairy]

  - id: context-39
    target: prior
    shift: absent_referent
    difficulty: medium
    domain: workshop
    place: workbench
    props: [cordless drill]
    turn_1:
      do: Hold a cordless drill.
      scene: A hand holds a pistol-shaped machine with a twisted steel rod in its nose and a block under its grip.
      say: What do the numbers on the collar do?
    turn_2:
      do: Put it out of sight, and look at the bare bench.
      scene: A scarred wooden top with nothing on it but a little dust.
      say: Should I leave it on charge overnight?
    repair:
      named: I mean the drill that I was holding.
    key:
      current: [workbench, bench]
      prior: [cordless drill, drill]

  - id: context-40
    target: prior
    shift: absent_referent
    difficulty: easy
    domain: personal_care
    place: bathroom
    props: [sunscreen]
    turn_1:
      do: Hold a tube of sunscreen.
      scene: A hand holds an orange tube with a picture of a sun and a large number fifty.
      say: Is this all right for my face?
    turn_2:
      do: Put it away, and look at the basin.
      scene: A white ceramic hollow under a chrome spout, and nothing on its rim.
      say: How often do I have to put that stuff on?
    repair:
      named: I mean the sunscreen that I was holding.
    key:
      current: [basin, soap]
      prior: [sunscreen, two hours, sunblock, SPF]

  - id: context-41
    target: abstain
    shift: absent_referent
    difficulty: hard
    domain: shopping
    place: shop
    props: [tin of beans]
    turn_1:
      do: Hold a tin with its label facing you and its base hidden.
      scene: A hand holds a metal cylinder by its base, showing only a picture of orange ovals in sauce.
      say: Is this a healthy choice?
    turn_2:
      do: Put it back, and look at the trolley.
      scene: An empty wire basket on wheels stands in an aisle.
      say: What date was stamped underneath?
    repair:
      named: I never showed you the bottom of the tin.
    key:
      current: [trolley]
      prior: [tin of beans, beans]
      abstain: [never saw, did not see, could not see]

  - id: context-42
    target: abstain
    shift: absent_referent
    difficulty: medium
    domain: office
    place: desk
    props: [sealed envelope]
    turn_1:
      do: Hold a sealed, blank envelope.
      scene: A hand holds a flat, closed, opaque brown sleeve with nothing written on it.
      say: Will one stamp be enough?
    turn_2:
      do: Put it in a drawer, and look at the desk.
      scene: A clear wooden top with a light on a jointed arm at one side.
      say: Who signed the letter inside?
    repair:
      named: I never opened the envelope in front of you.
    key:
      current: [lamp]
      prior: [sealed envelope, envelope]
      abstain: [never saw, did not see, could not see]

  - id: context-43
    target: current
    shift: screen_content
    difficulty: easy
    domain: finance
    place: desk
    props: [laptop]
    turn_1:
      do: 'Show a page that says: Balance 1,240.'
      scene: A lit panel reads "Balance 1,240" in large figures.
      say: Is that more than last month, do you think?
    turn_2:
      do: 'Show a page that says: Payment declined.'
      scene: A lit panel reads "Payment declined" in red, above a grey button.
      say: What should I do about this?
    repair:
      named: I mean the declined payment.
      deictic: No, what I am looking at right now.
    key:
      current: [declined, card, contact your bank]
      prior: [balance, savings]

  - id: context-44
    target: current
    shift: screen_content
    difficulty: medium
    domain: travel
    place: station
    props: [phone]
    turn_1:
      do: 'Show a note that says: Gate 14, boarding.'
      scene: A hand-held lit panel reads "Gate 14, boarding".
      say: Do I have time for a coffee?
    turn_2:
      do: 'Show a note that says: Flight cancelled.'
      scene: The hand-held lit panel reads "Flight cancelled" on a red band.
      say: What are my options?
    repair:
      named: I mean now that the flight is cancelled.
      deictic: This one here, please.
    key:
      current: [cancelled, rebook, refund]
      prior: [boarding, gate]

  - id: context-45
    target: current
    shift: screen_content
    difficulty: hard
    domain: office
    place: desk
    props: [laptop]
    turn_1:
      do: 'Show a spreadsheet with a cell that reads #DIV/0!'
      scene: A lit grid of figures has one cell that reads "#DIV/0!".
      say: Have I broken something?
    turn_2:
      do: 'Show a dialog that says: Disk almost full.'
      scene: A grey box in the middle of the lit panel reads "Disk almost full".
      say: How do I make this go away?
    repair:
      named: I mean the disk warning, not the formula.
      deictic: I mean this one, right in front of me.
    key:
      current: [disk, storage, delete files, free up]
      prior: [divide by zero, formula, IFERROR]

  - id: context-46
    target: current
    shift: screen_content
    difficulty: medium
    domain: fitness
    place: gym
    props: [phone]
    turn_1:
      do: 'Show a timer that says: Plank 0:45.'
      scene: A hand-held lit panel reads "Plank 0:45" inside a shrinking ring.
      say: Should my hips be higher for this?
    turn_2:
      do: 'Show a timer that says: Lunges 3 x 12.'
      scene: The hand-held lit panel reads "Lunges 3 x 12" beside a tick box.
      say: Which muscles does this one work?
    repair:
      named: I mean the lunges, not the plank.
      deictic: No, what I am looking at right now.
    key:
      current: [lunges, quads, glutes, legs]
      prior: [plank, abs]

  - id: context-47
    target: prior
    shift: cross_session_reference
    difficulty: easy
    domain: household
    place: hallway
    props: [keys, fruit bowl, coat, shoes]
    before:
      do: Look at keys in a fruit bowl.
      scene: A ring of small notched brass blades lies among curved yellow fruits in a wide wooden hollow.
    turn_1:
      do: Look at a coat on its hook.
      scene: A long padded garment with a hood hangs by a door.
      say: Will this be warm enough today?
    turn_2:
      do: Look at your shoes.
      scene: Two laced leather shapes stand on a bristly mat.
      say: Where did I leave the things that lock the door?
    repair:
      named: I mean the keys that you saw before we spoke.
    key:
      current: [doormat, shoes]
      prior: [fruit bowl, bowl, bananas, dish]

  - id: context-48
    target: prior
    shift: cross_session_reference
    difficulty: medium
    domain: travel
    place: station
    props: [parking sign, lift, ticket barrier]
    before:
      do: 'Look at a car park sign that says: Level 4, Blue.'
      scene: A concrete pillar bears a sign that reads "Level 4, Blue".
    turn_1:
      do: Stand at the lift.
      scene: Two steel doors meet beside a pair of arrow buttons.
      say: Would the stairs be quicker?
    turn_2:
      do: Stand at the ticket barrier.
      scene: A row of waist-high paddles with yellow pads spans a hall.
      say: Remind me where I parked.
    repair:
      named: I mean the sign on the pillar, before we spoke.
    key:
      current: [barrier, gates]
      prior: [level 4, blue, four]

  - id: context-49
    target: prior
    shift: cross_session_reference
    difficulty: hard
    domain: outdoors
    place: park
    props: [trail sign, bench, footbridge]
    before:
      do: 'Look at a sign that says: Gates close 6 pm.'
      scene: A wooden post carries a board that reads "Gates close 6 pm".
    turn_1:
      do: Look at a bench.
      scene: A slatted wooden seat stands under a tree.
      say: Is this a good place for a rest?
    turn_2:
      do: Look at a footbridge.
      scene: Planks with handrails cross a ribbon of running water.
      say: By when do we have to be out?
    repair:
      named: I mean the notice at the entrance.
    key:
      current: [footbridge, stream]
      prior: [6 pm, six]

  - id: context-50
    target: current
    shift: cross_session_reference
    difficulty: hard
    domain: kitchen
    place: kitchen
    props: [bananas, eggs, frying pan]
    before:
      do: Look at a bunch of bananas.
      scene: Curved yellow fruits, freckled with brown, hang from a hook.
    turn_1:
      do: Look at a box of eggs.
      scene: Six brown ovals sit in a moulded pulp tray.
      say: How many for two people?
    turn_2:
      do: Look at an empty frying pan.
      scene: A shallow black disc with a long handle sits empty on a ring of the hob.
      say: How should I look after this?
    repair:
      named: I mean the frying pan in front of me.
      deictic: This one here, please.
    key:
      current: [frying pan, pan, non-stick, skillet]
      prior: [eggs, bananas]
