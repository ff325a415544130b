std = "lua51"
read_globals = { "redis", "cjson", "struct", "KEYS", "ARGV" }
max_line_length = false
