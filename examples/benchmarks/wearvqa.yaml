# WearVQA: open questions about pictures from glasses. Pass a model as --judge, as the benchmark does.
# It has met only model-written rows, and these names are a guess. Correct them to those of your copy.
map: {image: picture, question: say}
scene: frames
