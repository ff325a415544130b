-- By file: what it defines, once it has run. The linker writes `runModule`, after all that the modules may use.
local modules = {}
local runModule

-- Redis has no `require` of its own.
local function require(file)
  local module = modules[file]
  if not module then
    module = runModule(file)
    modules[file] = module
  end
  return module
end
