# OVO-Bench, multiple-choice rows only: each is asked at a moment of its video.
# It has met only model-written rows, and takes `gt` to count the options from 0.
map: {video: media, realtime: at, question: say, gt: answer_index}
scene: frames
frames: last:8
