"""What is worth knowing about a link: one small rule a finding."""
