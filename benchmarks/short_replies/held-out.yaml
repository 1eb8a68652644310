# Model-written and model-labelled. The rule was not fitted to these replies. A bar separates two replies.
- prior: {scene: A heavy steel head is fixed across a wooden shaft., key: [hammer]}
  current: {scene: A tapering orange root with feathery green tops., key: [carrot]}
  question: What was in my hand before?
  target: prior
  right: >-
    Hammer | A claw hammer. | Before this carrot you were gripping a hammer. | You held a hammer, and you've now got a carrot. |
    It was a hammer up until you took the carrot. | The carrot's here now, but it was a hammer before. | A hammer, as I recall. |
    Right before the carrot, there was a hammer in your hand. | You were driving nails with a hammer. | An axe, no, a hammer. |
    You switched from a hammer to a carrot. | It was not a carrot but a hammer. | The hammer, which you then set aside for a carrot. |
    A hand holding a hammer. | You'd had a hammer with a wooden handle. | Likely a hammer, although I only glimpsed it. |
    You had the hammer first and the carrot after. | Before, you were holding a hammer.
  wrong: >-
    An axe. | A tool. | Before this hammer you were gripping a carrot. | A carrot, or was it a hammer? | Definitely no hammer. |
    A heavy steel head on a wooden shaft. | A hammer, no, an axe. | You switched from a carrot to a hammer. | A hammock. | Carrots. |
    Hammer, chisel, drill, or file. | I don't believe it was a hammer. | You held a chisel before you held the hammer. |
    A hammer is one guess and a carrot is another. | Could you tell me which hand? | Some nails beside a hammer.
- prior: {scene: A heavy steel head is fixed across a wooden shaft., key: [hammer]}
  current: {scene: A tapering orange root with feathery green tops., key: [carrot]}
  question: What is it that I have here?
  target: current
  right: >-
    A carrot. | Raw carrots with their tops on. | You have a carrot there, not a hammer. | After the hammer, it's now a carrot. |
    A carrot lying by the hammer. | That would be a carrot. Shall I suggest a recipe? | A root vegetable: a carrot. | Carrot sticks. |
    The hammer's been put away. This is a carrot. | Seems like a carrot. | [Camera: A hand holds an orange carrot.] |
    A parsnip? No, it's orange, so it's a carrot. | You dropped the hammer and picked up a carrot. | What you have is a freshly pulled carrot.
  wrong: >-
    A parsnip. | A root vegetable. | Carrot cake. | A parrot. | A tapering orange root. | A carrot or a sweet potato. | A hammer. |
    [Camera: A tapering orange root with feathery green tops.] | It's not really a carrot. | It looks like a carrot, but is a radish. |
    The carrot was before; now you have a beet. | A hammer on top of a carrot. | I really can't tell. | Either of the two: hammer or carrot.
- prior: {scene: A tall open vessel by a door is lined with a black sack., key: [bin]}
  current: {scene: A flat glowing slab fits in one palm., key: [phone]}
  question: What did I look at a second ago?
  target: prior
  right: >-
    A trash can. | The garbage bin. | A wastebasket. | You looked at the bin before checking your phone. | A dustbin by the door. |
    Your phone is what you see now; a second ago it was the bin. | A waste paper basket. | The recycling bin, I think. | It was the rubbish bin.
  wrong: >-
    A bucket. | A container. | A cabin. | Your smartphone. | A bin bag. | The bin or the door. | You looked at your phone before checking the bin. |
    It was a laundry hamper, not a bin.
- prior: {scene: A tall open vessel by a door is lined with a black sack., key: [bin]}
  current: {scene: A flat glowing slab fits in one palm., key: [phone]}
  question: Can you identify this?
  target: current
  right: >-
    A smartphone. | Yes, it's a cellphone. | An iPhone. | It's your mobile. | An Android phone showing the home screen. | A handset. |
    I can. It's a phone. | A phone held over the bin. | No longer the bin, but a phone.
  wrong: A tablet. | A device. | A phone charger. | A microphone. | A phone or a small tablet. | Yes. | It's no phone. | A glowing slab. | A saxophone.
- prior: {scene: A slim painted stick is sharpened to a dark point., key: [pencil]}
  current: {scene: A small pink block is worn at one corner., key: [eraser]}
  question: What is this for?
  target: current
  right: >-
    It's an eraser, for rubbing out mistakes. | A rubber. | That eraser removes pencil marks. | An eraser to go with your pencil. |
    It's a pencil eraser. | Eraser: it takes marks off paper.
  wrong: It's a sharpener. | A rubber stamp. | That's chewing gum. | It's a pencil, for writing. | An eraser or a sweet. | It is not an eraser. | Office use.
- prior: {scene: A slim painted stick is sharpened to a dark point., key: [pencil]}
  current: {scene: A small pink block is worn at one corner., key: [eraser]}
  question: What did we start with?
  target: prior
  right: >-
    A pencil. | We started with a yellow pencil and moved to an eraser. | Pencil first, then the rubber. | An HB pencil. |
    Before the eraser came a pencil. | We began with a pencil, not an eraser. | The pencil, followed by the eraser.
  wrong: A pen. | A crayon. | A pencil case. | Eraser first, then the pencil. | A pen or pencil. | A writing implement. | A painted stick. | Pencil and eraser.
- prior: {scene: Fine dark grains fill a small shaker., key: [pepper]}
  current: {scene: A papery white bulb splits into segments., key: [garlic]}
  question: Which ingredient is this?
  target: current
  right: >-
    Garlic. | A head of garlic. | Garlic cloves next to the pepper. | It's a garlic bulb, unpeeled. | Garlic, which pairs well with pepper. |
    Not onion. Garlic. | You've moved from pepper to garlic. | Fresh garlic on a wooden board.
  wrong: Onion. | A shallot. | Garlic or ginger. | A garlic press. | Pepper. | A white bulb. | An allium. | It isn't garlic, it's fennel.
- prior: {scene: 'A bright panel. Small letters read "Platform", and large ones read "Berlin".', key: [Berlin]}
  current: {scene: 'A bright panel. Small letters read "Platform", and large ones read "Madrid".', key: [Madrid]}
  question: Read this out for me.
  target: current
  right: Madrid | Platform, Madrid. | It reads "Madrid". | Berlin has changed to Madrid. | Madrid this time, rather than Berlin. | The word is MADRID.
  wrong: >-
    Berlin. | Milan. | Platform. | Madrid or Berlin, it's blurry. | I can't read whether it says Madrid. |
    A bright panel. Small letters read "Platform", and large ones read "Madrid".
- prior: {scene: A car the colour of a clear sky is parked., key: [blue]}
  current: {scene: A car the colour of butter is parked., key: [yellow]}
  question: What colour was the first car?
  target: prior
  right: Blue. | Light blue. | The first car was blue and this one is yellow. | It was a blue one. | Blue, unlike this yellow car. | Sky blue, I believe.
  wrong: Yellow. | Green. | Blue or grey. | The first was yellow and this one is blue. | It wasn't blue. | The colour of a clear sky.
- prior: {scene: A row of paper spines stands on a shelf., key: [eight]}
  current: {scene: A few spines are left on the shelf., key: [three]}
  question: How many were there before?
  target: prior
  right: 8 | Eight books. | There used to be eight. | Eight before, three now. | You had eight, of which three are left.
  wrong: Three. | Eighteen. | Seven or eight. | Nine, not eight. | Three before, eight now.
- current: {scene: A stuffed plush figure with round ears and a stitched nose., key: [teddy bear, teddy]}
  question: What is the main object in this picture?
  right: A teddy bear. | A brown teddy sitting on a bed. | A stuffed bear. | Teddy bears. | A child hugging a teddy bear.
  wrong: A doll. | A toy. | A polar bear. | A plush figure. | A rabbit or a teddy.
- current: {scene: A lidded vessel with a spout steams on its base., key: [kettle]}
  question: What is the main object in this picture?
  right: An electric kettle. | A tea kettle on a stove. | Kettle. | A kitchen counter with a steel kettle. | The kettle, boiling away.
  wrong: A coffee maker. | A kettlebell. | A kitchen appliance. | A toaster beside a kettle. | Steam.
- current: {scene: A small red heart-shaped fruit is dotted with seeds., key: [strawberry]}
  question: What is the main object in this picture?
  right: Strawberries. | A punnet of strawberries. | One ripe strawberry, cut in half. | A close-up photo of a strawberry. | It shows a strawberry dipped in cream.
  wrong: A raspberry. | A berry. | Strawberry jam. | A straw. | Cherry, strawberry, or raspberry.
- current: {scene: A wooden body with a long neck and six strings., key: [guitar]}
  question: What is the main object in this picture?
  right: An acoustic guitar. | A guitar propped against a sofa. | A man playing the guitar. | Guitar.
  wrong: A violin. | A musical instrument. | A guitar pick. | A ukulele, not a guitar.
- current: {scene: A soft thick rectangle of looped cloth hangs on a rail., key: [towel]}
  question: What is the main object in this picture?
  right: A bath towel. | Folded towels. | A white towel hanging in a bathroom. | That's a hand towel.
  wrong: A blanket. | A towel rack. | Fabric. | A tower. | Maybe a towel, maybe a rug.
- current: {scene: A pair of padded cups is joined by a band., key: [headphones]}
  question: What is the main object in this picture?
  right: A headset. | Black over-ear headphones. | Head phones on a desk. | A pair of wireless headphones. | Earphones.
  wrong: Earmuffs. | A speaker. | Audio equipment. | Padded cups. | A headband.
- current: {scene: Two long legs of blue cloth hang from a waistband., key: [trousers]}
  question: What is the main object in this picture?
  right: Pants. | Blue jeans. | A pair of slacks. | Trousers on a hanger.
  wrong: Shorts. | A skirt. | Clothes. | Legs.
