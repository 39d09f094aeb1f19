"""The fives watch: hearing five and seven in chat, call-outs and pardons."""
