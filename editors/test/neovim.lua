local function await(what, condition)
  assert(vim.wait(30000, condition, 20), 'never saw ' .. what)
  io.write('ok: ', what, '\n')
end

local function line(number)
  return vim.fn.getline(number)
end

local function file_types()
  for name, case in pairs({
    ['bare.sbatch'] = { '#SBATCH -n 1', 'sh' },
    ['bare.lsf'] = { '#BSUB -n 1', 'sh' },
    ['python.slurm'] = { '#!/usr/bin/env python3', 'python' },
    ['job.sl'] = { '#SBATCH -n 1', 'sh' },
    ['other.sl'] = { 'variable x;', 'slang' },
  }) do
    vim.fn.writefile({ case[1] }, name)
    vim.cmd.edit(name)
    assert(vim.bo.filetype == case[2], name .. ' is ' .. vim.bo.filetype)
  end
  io.write('ok: file types\n')
end

local function diagnostic_and_hint()
  await('the diagnostic', function()
    local d = vim.diagnostic.get(0)[1]
    return d and d.code == 'memory-raises-cpus' and line(d.lnum + 1):sub(d.col + 1, d.end_col) == '--mem=3G'
  end)
  vim.lsp.inlay_hint.enable()
  await('the prediction', function()
    local hint = vim.lsp.inlay_hint.get({ bufnr = 0 })[1]
    return hint and hint.inlay_hint.label == '2 CPUs · 3G · 1 h on shared, up to 2 CPU-hours'
  end)
end

local function memory_fix()
  vim.fn.cursor(5, 1)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
  await('the memory fix', function()
    return line(5) == '#SBATCH --mem=2764M' and #vim.diagnostic.get(0) == 0
  end)
  vim.cmd.write()
end

local function columns_after_wide_characters()
  vim.fn.setline(4, '#SBATCH --comment=é😀 -time=10')
  await('a finding after wide characters', function() return #vim.diagnostic.get(0) > 0 end)
  vim.lsp.buf.code_action({ apply = true, context = { only = { 'source.fixAll' }, diagnostics = {} } })
  await('fix-all', function() return line(4) == '#SBATCH --comment=é😀 --time=10' end)
end

local function finish(ok, failure)
  if not ok then
    io.write('FAILED: ', tostring(failure), '\n', table.concat(vim.fn.getline(1, '$'), '\n'), '\n')
  end
  vim.cmd(ok and 'qall!' or 'cquit')
end

-- The menu needs real keys in insert mode, so this step goes back to the main loop.
local function complete_partition_and_finish()
  vim.fn.setline(3, '#SBATCH --partition=big')
  vim.fn.cursor(3, 1)
  vim.api.nvim_input('A<C-x><C-o>')
  local deadline = vim.uv.now() + 30000
  local function poll()
    if line(3) == '#SBATCH --partition=bigmem' then
      io.write('ok: the completed partition\n')
      finish(true)
    elseif vim.uv.now() > deadline then
      finish(false, 'the partition was not completed')
    else
      vim.defer_fn(poll, 20)
    end
  end
  poll()
end

local ok, failure = pcall(function()
  file_types()
  vim.cmd.edit('align.sbatch')
  assert(vim.bo.filetype == 'sh')
  diagnostic_and_hint()
  memory_fix()
  columns_after_wide_characters()
  complete_partition_and_finish()
end)
if not ok then
  finish(false, failure)
end
