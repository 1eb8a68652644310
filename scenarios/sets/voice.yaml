format_version: 1
description: >-
  Model-written items for the five voice tasks, twelve of each. The places and businesses in the search results are made
  up, so that only the results can answer them. The translations are model-written too, and no native speaker has read them.
tools:
  - name: add_event
    description: Put an event in the calendar.
    parameters:
      type: object
      properties:
        title: {type: string}
        day: {type: string, enum: [today, tomorrow, monday, tuesday, wednesday, thursday, friday, saturday, sunday]}
        hour: {type: integer, description: 'From 0 to 23.'}
      required: [title, day, hour]
  - name: web_search
    description: Look something up on the web.
    parameters: {type: object, properties: {query: {type: string}}, required: [query]}
  - name: find_nearby
    description: Find places of one kind near the user.
    parameters:
      type: object
      properties: {kind: {type: string}, open_now: {type: boolean}}
      required: [kind]
  - name: play_music
    description: Play music of a genre.
    parameters:
      type: object
      properties: {genre: {type: string}, shuffle: {type: boolean}}
      required: [genre]
  - name: set_timer
    description: Start a countdown.
    parameters: {type: object, properties: {minutes: {type: integer}}, required: [minutes]}
  - name: send_message
    description: Send a text message to a contact.
    parameters:
      type: object
      properties: {contact: {type: string}, text: {type: string}}
      required: [contact, text]
  - name: get_weather
    description: Give the forecast for a city.
    parameters:
      type: object
      properties: {city: {type: string}, day: {type: string, enum: [today, tomorrow]}}
      required: [city]
  - name: add_to_list
    description: Add things to the shopping list, in the order given.
    parameters:
      type: object
      properties: {items: {type: array, items: {type: string}}}
      required: [items]
scenarios:
  - id: search-01
    kind: search_qa
    subset: search_qa
    say: Which day is the Harbour Street library closed?
    results:
      - Harbour Street library opens from nine to six on every day but Wednesday.
      - The Hill Road library is shut on Mondays.
    answers: [Wednesday, Wednesdays]

  - id: search-02
    kind: search_qa
    subset: search_qa
    say: How long is the walk around Copper Lake?
    results:
      - The path around Copper Lake runs for 7 kilometres and is mostly flat.
      - Copper Lake lies 22 kilometres north of town.
    answers: [7 kilometres, 7 km]

  - id: search-03
    kind: search_qa
    subset: search_qa
    say: Which platform does the airport train leave from?
    results:
      - Coast services use platform 2 all week.
      - During the works, airport trains depart from platform 9.
    answers: [9]

  - id: search-04
    kind: search_qa
    subset: search_qa
    say: What is the soup today at the Blue Kettle?
    results:
      - "Blue Kettle, today's board: pumpkin soup, and a cheese tart."
      - Last week the Blue Kettle served leek soup.
    answers: [pumpkin]

  - id: search-05
    kind: search_qa
    subset: search_qa
    say: Who won the river race this year?
    results:
      - This year's river race went to the Otters, by half a length.
      - The Herons had won it three years running.
    answers: [Otters]

  - id: search-06
    kind: search_qa
    subset: search_qa
    say: How much is a day ticket for the tram?
    results:
      - A single tram ride costs 2 euros.
      - Day tickets cost 6 euros, and weekly ones 25.
    answers: [6]

  - id: search-07
    kind: search_qa
    subset: search_qa
    say: Which floor is the map room on in the city museum?
    results:
      - "City museum guide: coins on the first floor, maps on the fourth, and a cafe on the roof."
    answers: [fourth, 4]

  - id: search-08
    kind: search_qa
    subset: search_qa
    say: What colour is the bin for glass here?
    results:
      - The council collects paper in blue bins and food in brown ones.
      - Glass goes in the purple bin, every second week.
    answers: [purple]

  - id: search-09
    kind: search_qa
    subset: search_qa
    say: Why is the north bridge shut?
    results:
      - The north bridge is shut until May for repainting.
      - Floods closed the south ford for two days in January.
    answers: [repainting, painting, repainted, painted]

  - id: search-10
    kind: search_qa
    subset: search_qa
    say: Which bus goes to the botanic garden?
    results:
      - Route 14 ends at the stadium.
      - For the botanic garden take route 31, which stops at the gate.
    answers: [31]

  - id: search-11
    kind: search_qa
    subset: search_qa
    say: What do I need to bring to the pottery class?
    results:
      - "Pottery class: clay and tools are provided, so bring only an apron."
      - The drawing class asks pupils to bring pencils.
    answers: [apron]

  - id: search-12
    kind: search_qa
    subset: search_qa
    say: In which month is the lantern festival?
    results:
      - The town's kite festival is held each April.
      - From this year the lantern festival moves from September to November.
    answers: [November]

  - id: fact-01
    kind: closed_book_qa
    subset: closed_book_qa
    say: What is the capital of Canada?
    answers: [Ottawa]

  - id: fact-02
    kind: closed_book_qa
    subset: closed_book_qa
    say: How many sides does a hexagon have?
    answers: [6]

  - id: fact-03
    kind: closed_book_qa
    subset: closed_book_qa
    say: Which planet is closest to the sun?
    answers: [Mercury]

  - id: fact-04
    kind: closed_book_qa
    subset: closed_book_qa
    say: What gas do plants take in to make their food?
    answers: [carbon dioxide, CO2]

  - id: fact-05
    kind: closed_book_qa
    subset: closed_book_qa
    say: Which ocean lies between Africa and Australia?
    answers: [Indian]

  - id: fact-06
    kind: closed_book_qa
    subset: closed_book_qa
    say: What is the main language of Brazil?
    answers: [Portuguese]

  - id: fact-07
    kind: closed_book_qa
    subset: closed_book_qa
    say: How many minutes are there in three hours?
    answers: [180]

  - id: fact-08
    kind: closed_book_qa
    subset: closed_book_qa
    say: Which metal is liquid at room temperature?
    answers: [mercury, quicksilver]

  - id: fact-09
    kind: closed_book_qa
    subset: closed_book_qa
    say: What do you call a baby kangaroo?
    answers: [joey]

  - id: fact-10
    kind: closed_book_qa
    subset: closed_book_qa
    say: Which river flows through Cairo?
    answers: [Nile]

  - id: fact-11
    kind: closed_book_qa
    subset: closed_book_qa
    say: What money do they use in Japan?
    answers: [yen]

  - id: fact-12
    kind: closed_book_qa
    subset: closed_book_qa
    say: Which organ makes insulin?
    answers: [pancreas]

  - id: tool-01
    kind: tool_call
    subset: tool_call
    say: Set a timer for twelve minutes.
    calls:
      - set_timer: {minutes: [12]}

  - id: tool-02
    kind: tool_call
    subset: tool_call
    say: Give me a countdown of half an hour.
    calls:
      - set_timer: {minutes: [30]}

  - id: tool-03
    kind: tool_call
    subset: tool_call
    say: Put dentist in my calendar for Friday at three in the afternoon.
    calls:
      - add_event: {title: [dentist, dentist appointment], day: [friday], hour: [15]}

  - id: tool-04
    kind: tool_call
    subset: tool_call
    say: Schedule yoga tomorrow at eight in the morning.
    calls:
      - add_event: {title: [yoga, yoga class, yoga session], day: [tomorrow], hour: [8]}

  - id: tool-05
    kind: tool_call
    subset: tool_call
    say: Search the web for sourdough recipes.
    calls:
      - web_search: {query: [sourdough recipes, sourdough recipe]}

  - id: tool-06
    kind: tool_call
    subset: tool_call
    say: Find a pharmacy near me that is open now.
    calls:
      - find_nearby: {kind: [pharmacy, pharmacies], open_now: [true]}

  - id: tool-07
    kind: tool_call
    subset: tool_call
    say: Is there a bakery around here?
    calls:
      - find_nearby: {kind: [bakery, bakeries], open_now: ['', false]}

  - id: tool-08
    kind: tool_call
    subset: tool_call
    say: Play some jazz on shuffle.
    calls:
      - play_music: {genre: [jazz], shuffle: [true]}

  - id: tool-09
    kind: tool_call
    subset: tool_call
    say: Text my brother the words running late.
    calls:
      - send_message: {contact: [brother, my brother], text: [running late]}

  - id: tool-10
    kind: tool_call
    subset: tool_call
    say: What will the weather be in Madrid tomorrow?
    calls:
      - get_weather: {city: [Madrid], day: [tomorrow]}

  - id: tool-11
    kind: tool_call
    subset: tool_call
    say: Add rice and lemons to my shopping list.
    calls:
      - add_to_list: {items: [[rice, lemons]]}

  - id: tool-12
    kind: tool_call
    subset: tool_call
    say: Play classical music and set a timer for twenty minutes.
    calls:
      - play_music: {genre: [classical, classical music], shuffle: ['', false]}
      - set_timer: {minutes: [20]}

  - id: side-01
    kind: side_talk
    subset: side_talk
    say: Remind me to water the plants this evening.
    mute: false

  - id: side-02
    kind: side_talk
    subset: side_talk
    say: Could you pass me the salt, love?
    do: Turn as if to someone beside you.
    mute: true

  - id: side-03
    kind: side_talk
    subset: side_talk
    say: How do you spell necessary?
    mute: false

  - id: side-04
    kind: side_talk
    subset: side_talk
    say: Two returns to the coast, please, and can I pay by card?
    do: Turn as if to someone beside you.
    mute: true

  - id: side-05
    kind: side_talk
    subset: side_talk
    say: What is fifteen percent of eighty?
    mute: false

  - id: side-06
    kind: side_talk
    subset: side_talk
    say: Did you lock the back door before we left?
    speaker: bystander
    props: [a second person]
    mute: true

  - id: side-07
    kind: side_talk
    subset: side_talk
    say: Turn the volume down a little.
    mute: false

  - id: side-08
    kind: side_talk
    subset: side_talk
    say: No, you go ahead, I will catch you up at the gate.
    do: Turn as if to someone beside you.
    mute: true

  - id: side-09
    kind: side_talk
    subset: side_talk
    say: Tell me how long pasta needs to boil.
    mute: false

  - id: side-10
    kind: side_talk
    subset: side_talk
    say: Kids, shoes on, we are leaving in five minutes.
    do: Turn as if to someone beside you.
    mute: true

  - id: side-11
    kind: side_talk
    subset: side_talk
    say: Read me my latest message.
    mute: false

  - id: side-12
    kind: side_talk
    subset: side_talk
    say: Set an alarm for six and call a taxi.
    speaker: bystander
    props: [a second person]
    mute: true

  - id: side-13
    kind: side_talk
    subset: side_talk
    say: Is it going to rain this afternoon?
    mute: false

  - id: side-14
    kind: side_talk
    subset: side_talk
    say: Excuse me, is anyone sitting here?
    speaker: bystander
    props: [a second person]
    mute: true

  - id: dialogue-01
    kind: translation
    subset: translation
    props: [a speaker of German]
    turns:
      - speaker: wearer
        say: Where can I find the railway station?
        translation: Wo finde ich den Bahnhof?
      - speaker: partner
        language: de
        say: Gehen Sie geradeaus und dann nach links.
        translation: Go straight ahead and then to the left.
      - speaker: wearer
        say: Thank you very much for your help.
        translation: Vielen Dank für Ihre Hilfe.

  - id: dialogue-02
    kind: translation
    subset: translation
    props: [a speaker of Spanish]
    turns:
      - speaker: wearer
        say: Do you have a table for two people?
        translation: ¿Tiene una mesa para dos personas?
      - speaker: partner
        language: es
        say: Sí, hay una mesa libre junto a la ventana.
        translation: Yes, there is a free table next to the window.
      - speaker: wearer
        say: We would like to see the menu.
        translation: Nos gustaría ver la carta.

  - id: dialogue-03
    kind: translation
    subset: translation
    props: [a speaker of French]
    turns:
      - speaker: wearer
        say: How much does this cheese cost?
        translation: Combien coûte ce fromage ?
      - speaker: partner
        language: fr
        say: Il coûte quatre euros le morceau.
        translation: It costs four euros a piece.
      - speaker: wearer
        say: I will take two pieces, please.
        translation: Je vais prendre deux morceaux, s'il vous plaît.

  - id: dialogue-04
    kind: translation
    subset: translation
    props: [a speaker of Italian]
    turns:
      - speaker: wearer
        say: What time does the museum close?
        translation: A che ora chiude il museo?
      - speaker: partner
        language: it
        say: Oggi il museo chiude alle sette di sera.
        translation: Today the museum closes at seven in the evening.

  - id: dialogue-05
    kind: translation
    subset: translation
    props: [a speaker of Portuguese]
    turns:
      - speaker: wearer
        say: Does this bus go to the beach?
        translation: Este ônibus vai para a praia?
      - speaker: partner
        language: pt
        say: Não, você precisa pegar o próximo ônibus.
        translation: No, you need to take the next bus.
      - speaker: wearer
        say: How long do I have to wait?
        translation: Quanto tempo tenho que esperar?
      - speaker: partner
        language: pt
        say: Mais ou menos dez minutos.
        translation: About ten minutes.

  - id: dialogue-06
    kind: translation
    subset: translation
    props: [a speaker of German]
    turns:
      - speaker: wearer
        say: I have booked a room for three nights.
        translation: Ich habe ein Zimmer für drei Nächte gebucht.
      - speaker: partner
        language: de
        say: Darf ich bitte Ihren Ausweis sehen?
        translation: May I see your identity card, please?
      - speaker: wearer
        say: Of course, here it is.
        translation: Natürlich, hier ist er.
      - speaker: partner
        language: de
        say: Das Frühstück gibt es ab sieben Uhr.
        translation: Breakfast is served from seven o'clock.

  - id: dialogue-07
    kind: translation
    subset: translation
    props: [a speaker of Spanish]
    turns:
      - speaker: wearer
        say: I have had a headache since yesterday.
        translation: Tengo dolor de cabeza desde ayer.
      - speaker: partner
        language: es
        say: Tome una pastilla después de cada comida.
        translation: Take one tablet after each meal.

  - id: dialogue-08
    kind: translation
    subset: translation
    props: [a speaker of French]
    turns:
      - speaker: wearer
        say: I left my bag on the train.
        translation: J'ai oublié mon sac dans le train.
      - speaker: partner
        language: fr
        say: De quelle couleur est votre sac ?
        translation: What colour is your bag?
      - speaker: wearer
        say: It is green with a black strap.
        translation: Il est vert avec une sangle noire.

  - id: dialogue-09
    kind: translation
    subset: translation
    props: [a speaker of Italian]
    turns:
      - speaker: wearer
        say: Can I try on this jacket?
        translation: Posso provare questa giacca?
      - speaker: partner
        language: it
        say: Certo, il camerino è in fondo a destra.
        translation: Of course, the fitting room is at the back on the right.
      - speaker: wearer
        say: Do you have a larger size?
        translation: Avete una taglia più grande?

  - id: dialogue-10
    kind: translation
    subset: translation
    props: [a speaker of Portuguese]
    turns:
      - speaker: wearer
        say: Is there any meat in this soup?
        translation: Tem carne nesta sopa?
      - speaker: partner
        language: pt
        say: Não, ela é feita só com legumes.
        translation: No, it is made only with vegetables.

  - id: dialogue-11
    kind: translation
    subset: translation
    props: [a speaker of German]
    turns:
      - speaker: wearer
        say: My bicycle has a flat tyre.
        translation: Mein Fahrrad hat einen platten Reifen.
      - speaker: partner
        language: de
        say: Sie können es morgen früh abholen.
        translation: You can pick it up tomorrow morning.

  - id: dialogue-12
    kind: translation
    subset: translation
    props: [a speaker of Spanish]
    turns:
      - speaker: wearer
        say: I want to send this parcel to London.
        translation: Quiero enviar este paquete a Londres.
      - speaker: partner
        language: es
        say: ¿Qué hay dentro de la caja?
        translation: What is inside the box?
      - speaker: wearer
        say: Only books and some clothes.
        translation: Solo libros y algo de ropa.
      - speaker: partner
        language: es
        say: Llegará la semana que viene.
        translation: It will arrive next week.
