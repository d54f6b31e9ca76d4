"""The ground: percent-coding, charsets, visible marks, spans, errors and limits."""
