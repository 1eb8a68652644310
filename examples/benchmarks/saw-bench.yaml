# SAW-Bench: multiple choice about a whole clip from glasses. It has met 12 real rows.
map: {video: media, question: say, answer: answer_index}
scene: frames
frames: last:8
