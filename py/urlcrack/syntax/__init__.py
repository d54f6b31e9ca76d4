"""Reading URLs: the splitter, both standards, hosts, queries and schemes."""
