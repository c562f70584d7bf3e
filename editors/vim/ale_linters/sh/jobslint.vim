call ale#Set('sh_jobslint_executable', 'jobslint')

" ALE starts no server without a root. jobslint finds each file's configuration by itself.
function! ale_linters#sh#jobslint#GetProjectRoot(buffer) abort
    let l:config = ale#path#FindNearestFile(a:buffer, '.jobslint.toml')

    return empty(l:config) ? expand('#' . a:buffer . ':p:h') : fnamemodify(l:config, ':h')
endfunction

call ale#linter#Define('sh', {
\   'name': 'jobslint',
\   'lsp': 'stdio',
\   'executable': {buffer -> ale#Var(buffer, 'sh_jobslint_executable')},
\   'command': '%e lsp',
\   'project_root': function('ale_linters#sh#jobslint#GetProjectRoot'),
\})
