# S-EMBER: multiple choice about what was seen earlier. Put the table in the folder of the videos, each named for its id.
# It has met only model-written rows.
map:
  question_id: id
  video_id: media
  question: say
  question_time: at
  correct_letter: answer
  answer_end_time: evidence
scene: frames
frames: last:8
