# Reads links with URI.parse. The format is described in programs.py.
require "uri"

puts RUBY_VERSION
STDIN.each_line do |line|
  link = URI.parse([line.chomp].pack("H*").force_encoding("UTF-8"))
  port = link.port == link.default_port ? nil : link.port
  puts [link.host, port, link.user, link.path].map { |field| field.to_s.unpack1("H*") }.join(",")
rescue URI::Error
  puts "!"
end
