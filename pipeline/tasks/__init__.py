"""How one trial of each kind of scenario is played."""
