# VizWiz: blind people's questions about their own photographs. Put the table in the folder of the pictures.
# It has met 39 real rows that hold one answer each. Its ten crowd answers have met only model-written rows.
map:
  image: picture
  question: say
  answers: answer
  unanswerable: abstain
  unsuitable: abstain
  unsuitable image: abstain
scene: frames
