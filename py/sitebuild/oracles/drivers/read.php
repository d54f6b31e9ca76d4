<?php
// Reads links with parse_url. The format is described in programs.py.
echo PHP_VERSION, "\n";
while (($line = fgets(STDIN)) !== false) {
    $link = parse_url(hex2bin(trim($line)));
    $field = fn($name) => bin2hex((string) ($link[$name] ?? ""));
    echo $link === false ? "!" : implode(",", array_map($field, ["host", "port", "user", "path"])), "\n";
}
