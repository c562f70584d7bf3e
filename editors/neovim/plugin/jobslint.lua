if vim.fn.has('nvim-0.11') == 1 then
  vim.lsp.enable('jobslint')
else
  vim.notify_once('jobslint needs Neovim 0.11 or later', vim.log.levels.WARN)
end
