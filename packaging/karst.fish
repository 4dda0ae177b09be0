# fish completion for karst. Where karst offers nothing, fish offers files.
function __karst_offers
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    $words[1] complete -- $words[2..] "$word" 2>/dev/null
end
complete -c karst -f -n 'count (__karst_offers) >/dev/null' -a '(__karst_offers)'
