"""When things happened: the visits that files recorded, the emails, and the times that links hold."""
