# CRAG-MM, single-turn rows only. Save each picture as a file, with its path under `image`, and pass a model as --judge.
# It has met only model-written rows.
map: {image: picture, query: say, ans_full: answer}
scene: frames
