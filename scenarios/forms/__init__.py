"""The ways to write a scenario. Each gives steps and checks, which is all that the rest of wearbench reads."""
