-- The server stays silent on shell files that hold no job.
return {
  cmd = { 'jobslint', 'lsp' },
  filetypes = { 'sh', 'bash', 'zsh', 'csh', 'tcsh' },
  root_markers = { '.jobslint.toml', '.git' },
}
