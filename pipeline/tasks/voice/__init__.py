"""The five voice tasks: what the model is asked, and how its reply is graded."""
