"""Tables of questions, which is how public benchmarks are published. Each row is a conversation of one step."""
