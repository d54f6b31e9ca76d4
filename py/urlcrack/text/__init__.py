"""Percent-coding, charsets, visible marks, spans, errors and limits."""
