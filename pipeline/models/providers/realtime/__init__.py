"""The OpenAI Realtime protocol, spoken to OpenAI or to any server that copies it."""
