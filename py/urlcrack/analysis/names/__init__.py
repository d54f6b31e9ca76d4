"""Which brand or own domain a host or path imitates, and how much a name resembles those of phishing sites."""
