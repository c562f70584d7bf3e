-- A job script is shell, unless its #! line names another language.
local function language(_, buffer)
  local first = buffer and vim.api.nvim_buf_get_lines(buffer, 0, 1, false)[1] or ''
  return vim.startswith(first, '#!') and vim.filetype.match({ contents = { first } }) or 'sh'
end

-- Other languages have these extensions too, so a directive must show that it is a job script.
local function if_directive(path, buffer)
  for _, line in ipairs(buffer and vim.api.nvim_buf_get_lines(buffer, 0, 50, false) or {}) do
    if vim.startswith(line, '#SBATCH') or vim.startswith(line, '#BSUB') then
      return language(path, buffer)
    end
  end
end

vim.filetype.add({
  extension = { sbatch = language, slurm = language, lsf = language, bsub = language },
  pattern = { ['.*%.sl'] = if_directive, ['.*%.sub'] = if_directive, ['.*%.job'] = if_directive },
})
