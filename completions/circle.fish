# Print an optspec for argparse to handle cmd's options that are independent of any subcommand.
function __fish_circle_global_optspecs
    string join \n format= h/help V/version
end

function __fish_circle_needs_command
    # Figure out if the current invocation already has a command.
    set -l cmd (commandline -opc)
    set -e cmd[1]
    argparse -s (__fish_circle_global_optspecs) -- $cmd 2>/dev/null
    or return
    if set -q argv[1]
        # Also print the command, so this can be used to figure out what it is.
        echo $argv[1]
        return 1
    end
    return 0
end

function __fish_circle_using_subcommand
    set -l cmd (__fish_circle_needs_command)
    test -z "$cmd"
    and return 1
    contains -- $cmd[1] $argv
end

complete -c circle -n "__fish_circle_needs_command" -l format -d 'How to print the results' -r -f -a "text\t''
json\t''"
complete -c circle -n "__fish_circle_needs_command" -s h -l help -d 'Print help'
complete -c circle -n "__fish_circle_needs_command" -s V -l version -d 'Print version'
complete -c circle -n "__fish_circle_needs_command" -f -a "list" -d 'Drive a circular linked list with words'
complete -c circle -n "__fish_circle_needs_command" -f -a "nochoice" -d 'Play a deal of the card game No Choice'
complete -c circle -n "__fish_circle_needs_command" -f -a "survivor" -d 'Play the Survivor (Josephus) game'
complete -c circle -n "__fish_circle_needs_command" -f -a "check" -d 'Test your own code, and find the smallest input that breaks it'
complete -c circle -n "__fish_circle_needs_command" -f -a "grade" -d 'Check a whole class, and write marks and feedback'
complete -c circle -n "__fish_circle_needs_command" -f -a "deal" -d 'Shuffle and print a No Choice deal'
complete -c circle -n "__fish_circle_needs_command" -f -a "census" -d 'Play many No Choice deals: how long they last, and how many never end'
complete -c circle -n "__fish_circle_needs_command" -f -a "bench" -d 'Time Survivor on an array and on a linked list, in your own code or in circle\'s'
complete -c circle -n "__fish_circle_needs_command" -f -a "completions" -d 'Print the completion script for a shell'
complete -c circle -n "__fish_circle_needs_command" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c circle -n "__fish_circle_using_subcommand list" -l plot -d 'Also draw the ring after each word, for up to 60 words and 20 nodes' -r -F
complete -c circle -n "__fish_circle_using_subcommand list" -l format -d 'How to print the results' -r -f -a "text\t''
json\t''"
complete -c circle -n "__fish_circle_using_subcommand list" -s h -l help -d 'Print help'
complete -c circle -n "__fish_circle_using_subcommand nochoice" -l ace -d 'Where the ace ranks [default: low, or that of a game that is resumed]' -r -f -a "low\t''
high\t''"
complete -c circle -n "__fish_circle_using_subcommand nochoice" -l rounds -d 'Play R rounds instead of the deal\'s, or `all` to find how the game ends' -r -f
complete -c circle -n "__fish_circle_using_subcommand nochoice" -l plot -d 'Also draw each pile\'s size by round' -r -F
complete -c circle -n "__fish_circle_using_subcommand nochoice" -l format -d 'How to print the results' -r -f -a "text\t''
json\t''"
complete -c circle -n "__fish_circle_using_subcommand nochoice" -s q -l quiet -d 'Leave out the rounds, and skip ahead where the game repeats'
complete -c circle -n "__fish_circle_using_subcommand nochoice" -s v -l verbose -d 'Also show each round\'s number, the flipped cards and the piles after it'
complete -c circle -n "__fish_circle_using_subcommand nochoice" -s h -l help -d 'Print help'
complete -c circle -n "__fish_circle_using_subcommand survivor" -s n -l n -d 'Number of players' -r -f
complete -c circle -n "__fish_circle_using_subcommand survivor" -s k -l k -d 'Players counted for each removal; it may exceed N' -r -f
complete -c circle -n "__fish_circle_using_subcommand survivor" -l names -d 'Instead of -n: the players\' names, one a line or in a spreadsheet\'s Name column' -r -F
complete -c circle -n "__fish_circle_using_subcommand survivor" -l column -d 'The heading of the column with the names [default: Name]' -r -f
complete -c circle -n "__fish_circle_using_subcommand survivor" -l phrase -d 'Instead of -k: a chant, one count a word; hyphens split words' -r -f
complete -c circle -n "__fish_circle_using_subcommand survivor" -l counts -d 'The count of round 1, round 2 and so on, or a file of them; a negative one goes the other way. When they run out, -k is used, or else they repeat' -r -F
complete -c circle -n "__fish_circle_using_subcommand survivor" -l save -d 'Instead of -k: find the smallest K that leaves just these players' -r -f
complete -c circle -n "__fish_circle_using_subcommand survivor" -l batch -d 'Answer a question for each line of FILE: N and K, or what its header names' -r -F
complete -c circle -n "__fish_circle_using_subcommand survivor" -l impl -d 'How to play; all give the same answers, and auto is the fastest' -r -f -a "array\t''
linked\t''
auto\t''"
complete -c circle -n "__fish_circle_using_subcommand survivor" -l start -d 'Start counting on player P: a number, or a name with --names' -r -f
complete -c circle -n "__fish_circle_using_subcommand survivor" -l survivors -d 'Stop with M players left, and print them all' -r -f
complete -c circle -n "__fish_circle_using_subcommand survivor" -l round -d 'Only say who leaves in round M, from 1' -r -f
complete -c circle -n "__fish_circle_using_subcommand survivor" -l player -d 'Only say when player P leaves: a number, or a name with --names' -r -f
complete -c circle -n "__fish_circle_using_subcommand survivor" -l plot -d 'Also draw the ring, for up to 100 players' -r -F
complete -c circle -n "__fish_circle_using_subcommand survivor" -l format -d 'How to print the results' -r -f -a "text\t''
json\t''"
complete -c circle -n "__fish_circle_using_subcommand survivor" -l carried -d 'Each player carries one of --counts, for the round after they leave; -k is for round 1'
complete -c circle -n "__fish_circle_using_subcommand survivor" -s v -l verbose -d 'Print each removal'
complete -c circle -n "__fish_circle_using_subcommand survivor" -l trace -d 'Also show who is counted and who is left in each round, for up to 1000 players. With --impl array or linked, draw that structure'
complete -c circle -n "__fish_circle_using_subcommand survivor" -l bare -d 'Print only the numbers, on one line'
complete -c circle -n "__fish_circle_using_subcommand survivor" -l time -d 'Also print how long the play took'
complete -c circle -n "__fish_circle_using_subcommand survivor" -l one-based -d 'Number players from 1, in flags and output'
complete -c circle -n "__fish_circle_using_subcommand survivor" -s i -l interactive -d 'Play from a menu, with words from standard input'
complete -c circle -n "__fish_circle_using_subcommand survivor" -s h -l help -d 'Print help'
complete -c circle -n "__fish_circle_using_subcommand check" -l jobs -d 'Run J cases at once [default: the number of cores, or 1 with a COMMAND]' -r -f
complete -c circle -n "__fish_circle_using_subcommand check" -l write -d 'Run nothing, and write the cases to DIR as NAME.in and NAME.out' -r -f -a "(__fish_complete_directories)"
complete -c circle -n "__fish_circle_using_subcommand check" -l cases -d 'Number of cases, shared among the groups [default: 100]' -r -f
complete -c circle -n "__fish_circle_using_subcommand check" -l seed -d 'The same seed gives the same random cases [default: 0]' -r -f
complete -c circle -n "__fish_circle_using_subcommand check" -l groups -d 'The groups of cases to run, or all [default: all but extra credit]' -r -f
complete -c circle -n "__fish_circle_using_subcommand check" -l input -d 'Use the case in FILE instead, or each .in file in a folder; may be repeated' -r -F
complete -c circle -n "__fish_circle_using_subcommand check" -l timeout -d 'Stop the program if one case takes longer [default: 5s]' -r -f
complete -c circle -n "__fish_circle_using_subcommand check" -l players -d 'Deal only to P players [default: 2 to 6]' -r -f
complete -c circle -n "__fish_circle_using_subcommand check" -l ace -d 'Where the ace ranks [default: low]' -r -f -a "low\t''
high\t''"
complete -c circle -n "__fish_circle_using_subcommand check" -l impl -d 'Start only this kind of game [default: both]' -r -f -a "array\t''
linked\t''"
complete -c circle -n "__fish_circle_using_subcommand check" -l send -d 'The input, with {n}, {k}, {players}, and \\n for a line end [default: inferred]' -r -f
complete -c circle -n "__fish_circle_using_subcommand check" -l expect -d 'The numbers that its output ends with [default: inferred]' -r -f -a "survivor\t''
order\t''
removals\t''"
complete -c circle -n "__fish_circle_using_subcommand check" -l first-number -d 'The first player\'s number [default: inferred]' -r -f -a "0\t''
1\t''"
complete -c circle -n "__fish_circle_using_subcommand check" -s k -d 'The program always counts K [default: check infers it if the program takes no K]' -r -f
complete -c circle -n "__fish_circle_using_subcommand check" -l max-n -d 'The most players in a case [default: 50]' -r -f
complete -c circle -n "__fish_circle_using_subcommand check" -l max-k -d 'The largest count [default: the larger of 60 and --max-n]' -r -f
complete -c circle -n "__fish_circle_using_subcommand check" -l provide -d 'Add the teacher\'s files from DIR, where the work has none of that name' -r -f -a "(__fish_complete_directories)"
complete -c circle -n "__fish_circle_using_subcommand check" -l call -d 'The Josephus function to call [default: inferred]' -r -f
complete -c circle -n "__fish_circle_using_subcommand check" -l allow -d 'Let the code also read this file or folder; may be repeated' -r -F
complete -c circle -n "__fish_circle_using_subcommand check" -l format -d 'How to print the results' -r -f -a "text\t''
json\t''"
complete -c circle -n "__fish_circle_using_subcommand check" -l loose -d 'Judge the answers, and not their words or spaces'
complete -c circle -n "__fish_circle_using_subcommand check" -l strict-exit -d 'Fail a program that answers and then exits with a status other than 0'
complete -c circle -n "__fish_circle_using_subcommand check" -l skip -d 'The K that is sent is the number of players passed over: the count less one'
complete -c circle -n "__fish_circle_using_subcommand check" -l no-sandbox -d 'Run the code with your own rights'
complete -c circle -n "__fish_circle_using_subcommand check" -s h -l help -d 'Print help'
complete -c circle -n "__fish_circle_using_subcommand grade" -l out -d 'Write the marks and each student\'s reports to DIR, which must be new or empty' -r -f -a "(__fish_complete_directories)"
complete -c circle -n "__fish_circle_using_subcommand grade" -l gradebook -d 'The gradebook as the platform exports it; a filled copy goes to --out' -r -F
complete -c circle -n "__fish_circle_using_subcommand grade" -l column -d 'The gradebook\'s column for the marks: its heading, or the first words of it' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l points -d 'The groups, games or classes to run, and their worth; a negative one is a penalty [default: those of check, at 1 each]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l limit -d 'The time for one submission; work that it cuts short gets no mark [default: none]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l jobs -d 'Grade J submissions at once [default: the number of cores]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l build -d 'Run LINE in the system\'s shell before COMMAND, for up to 2 minutes' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l cases -d 'Number of cases, shared among the groups [default: 100]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l seed -d 'The same seed gives the same random cases [default: 0]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l groups -d 'The groups of cases to run, or all [default: all but extra credit]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l input -d 'Use the case in FILE instead, or each .in file in a folder; may be repeated' -r -F
complete -c circle -n "__fish_circle_using_subcommand grade" -l timeout -d 'Stop the program if one case takes longer [default: 5s]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l players -d 'Deal only to P players [default: 2 to 6]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l ace -d 'Where the ace ranks [default: low]' -r -f -a "low\t''
high\t''"
complete -c circle -n "__fish_circle_using_subcommand grade" -l impl -d 'Start only this kind of game [default: both]' -r -f -a "array\t''
linked\t''"
complete -c circle -n "__fish_circle_using_subcommand grade" -l send -d 'The input, with {n}, {k}, {players}, and \\n for a line end [default: inferred]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l expect -d 'The numbers that its output ends with [default: inferred]' -r -f -a "survivor\t''
order\t''
removals\t''"
complete -c circle -n "__fish_circle_using_subcommand grade" -l first-number -d 'The first player\'s number [default: inferred]' -r -f -a "0\t''
1\t''"
complete -c circle -n "__fish_circle_using_subcommand grade" -s k -d 'The program always counts K [default: check infers it if the program takes no K]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l max-n -d 'The most players in a case [default: 50]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l max-k -d 'The largest count [default: the larger of 60 and --max-n]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l provide -d 'Add the teacher\'s files from DIR, where the work has none of that name' -r -f -a "(__fish_complete_directories)"
complete -c circle -n "__fish_circle_using_subcommand grade" -l call -d 'The Josephus function to call [default: inferred]' -r -f
complete -c circle -n "__fish_circle_using_subcommand grade" -l allow -d 'Let the code also read this file or folder; may be repeated' -r -F
complete -c circle -n "__fish_circle_using_subcommand grade" -l run-as -d 'As root, run one submission\'s code as USER; that is enough where there is no sandbox' -r -f -a "(__fish_complete_users)"
complete -c circle -n "__fish_circle_using_subcommand grade" -l format -d 'How to print the results' -r -f -a "text\t''
json\t''"
complete -c circle -n "__fish_circle_using_subcommand grade" -l overwrite -d 'Replace numbers that the column has already; text such as EX is always kept'
complete -c circle -n "__fish_circle_using_subcommand grade" -l loose -d 'Judge the answers, and not their words or spaces'
complete -c circle -n "__fish_circle_using_subcommand grade" -l strict-exit -d 'Fail a program that answers and then exits with a status other than 0'
complete -c circle -n "__fish_circle_using_subcommand grade" -l skip -d 'The K that is sent is the number of players passed over: the count less one'
complete -c circle -n "__fish_circle_using_subcommand grade" -l no-sandbox -d 'Run the code with your own rights'
complete -c circle -n "__fish_circle_using_subcommand grade" -s h -l help -d 'Print help'
complete -c circle -n "__fish_circle_using_subcommand deal" -l players -d 'Number of players, 2 to 52' -r -f
complete -c circle -n "__fish_circle_using_subcommand deal" -l cards -d 'Number of cards to deal in turn, at least one a player' -r -f
complete -c circle -n "__fish_circle_using_subcommand deal" -l rounds -d 'Number of rounds to write in the deal' -r -f
complete -c circle -n "__fish_circle_using_subcommand deal" -l seed -d 'The same seed always gives the same deal [default: a new one, shown on standard error]' -r -f
complete -c circle -n "__fish_circle_using_subcommand deal" -l format -d 'How to print the results' -r -f -a "text\t''
json\t''"
complete -c circle -n "__fish_circle_using_subcommand deal" -s h -l help -d 'Print help'
complete -c circle -n "__fish_circle_using_subcommand census" -l players -d 'Number of players, 2 to 52' -r -f
complete -c circle -n "__fish_circle_using_subcommand census" -l cards -d 'Number of cards to deal in turn, at least one a player' -r -f
complete -c circle -n "__fish_circle_using_subcommand census" -l deals -d 'Number of deals, or `all` for every order of the lowest cards, up to 14' -r -f
complete -c circle -n "__fish_circle_using_subcommand census" -l first-seed -d 'The deals are those of circle deal, from this seed up [default: 0]' -r -f
complete -c circle -n "__fish_circle_using_subcommand census" -l jobs -d 'Play on J threads; the result stays the same [default: the number of cores]' -r -f
complete -c circle -n "__fish_circle_using_subcommand census" -l plot -d 'Also draw how the games\' lengths are spread' -r -F
complete -c circle -n "__fish_circle_using_subcommand census" -l format -d 'How to print the results' -r -f -a "text\t''
json\t''"
complete -c circle -n "__fish_circle_using_subcommand census" -s h -l help -d 'Print help'
complete -c circle -n "__fish_circle_using_subcommand bench" -s n -l n -d 'Numbers of players' -r -f
complete -c circle -n "__fish_circle_using_subcommand bench" -s k -l k -d 'Players counted for each removal' -r -f
complete -c circle -n "__fish_circle_using_subcommand bench" -l impl -d 'Implementations to time' -r -f -a "array\t''
linked\t''
auto\t''"
complete -c circle -n "__fish_circle_using_subcommand bench" -l limit -d 'Stop any game that takes longer' -r -f
complete -c circle -n "__fish_circle_using_subcommand bench" -l plot -d 'Also draw the times against N' -r -F
complete -c circle -n "__fish_circle_using_subcommand bench" -l allow -d 'Let the code also read this file or folder; may be repeated' -r -F
complete -c circle -n "__fish_circle_using_subcommand bench" -l provide -d 'Add the teacher\'s files from DIR, where the work has none of that name' -r -f -a "(__fish_complete_directories)"
complete -c circle -n "__fish_circle_using_subcommand bench" -l call -d 'The Josephus function to call [default: inferred]' -r -f
complete -c circle -n "__fish_circle_using_subcommand bench" -l format -d 'How to print the results' -r -f -a "text\t''
json\t''"
complete -c circle -n "__fish_circle_using_subcommand bench" -l no-sandbox -d 'Run the code with your own rights'
complete -c circle -n "__fish_circle_using_subcommand bench" -s h -l help -d 'Print help'
complete -c circle -n "__fish_circle_using_subcommand completions" -l format -d 'How to print the results' -r -f -a "text\t''
json\t''"
complete -c circle -n "__fish_circle_using_subcommand completions" -s h -l help -d 'Print help'
complete -c circle -n "__fish_circle_using_subcommand help; and not __fish_seen_subcommand_from list nochoice survivor check grade deal census bench completions help" -f -a "list" -d 'Drive a circular linked list with words'
complete -c circle -n "__fish_circle_using_subcommand help; and not __fish_seen_subcommand_from list nochoice survivor check grade deal census bench completions help" -f -a "nochoice" -d 'Play a deal of the card game No Choice'
complete -c circle -n "__fish_circle_using_subcommand help; and not __fish_seen_subcommand_from list nochoice survivor check grade deal census bench completions help" -f -a "survivor" -d 'Play the Survivor (Josephus) game'
complete -c circle -n "__fish_circle_using_subcommand help; and not __fish_seen_subcommand_from list nochoice survivor check grade deal census bench completions help" -f -a "check" -d 'Test your own code, and find the smallest input that breaks it'
complete -c circle -n "__fish_circle_using_subcommand help; and not __fish_seen_subcommand_from list nochoice survivor check grade deal census bench completions help" -f -a "grade" -d 'Check a whole class, and write marks and feedback'
complete -c circle -n "__fish_circle_using_subcommand help; and not __fish_seen_subcommand_from list nochoice survivor check grade deal census bench completions help" -f -a "deal" -d 'Shuffle and print a No Choice deal'
complete -c circle -n "__fish_circle_using_subcommand help; and not __fish_seen_subcommand_from list nochoice survivor check grade deal census bench completions help" -f -a "census" -d 'Play many No Choice deals: how long they last, and how many never end'
complete -c circle -n "__fish_circle_using_subcommand help; and not __fish_seen_subcommand_from list nochoice survivor check grade deal census bench completions help" -f -a "bench" -d 'Time Survivor on an array and on a linked list, in your own code or in circle\'s'
complete -c circle -n "__fish_circle_using_subcommand help; and not __fish_seen_subcommand_from list nochoice survivor check grade deal census bench completions help" -f -a "completions" -d 'Print the completion script for a shell'
complete -c circle -n "__fish_circle_using_subcommand help; and not __fish_seen_subcommand_from list nochoice survivor check grade deal census bench completions help" -f -a "help" -d 'Print this message or the help of the given subcommand(s)'
complete -c circle -n "__fish_circle_using_subcommand check; and not __fish_seen_subcommand_from list nochoice survivor josephus ring" -f -a "list nochoice survivor josephus ring"
complete -c circle -n "__fish_circle_using_subcommand grade; and not __fish_seen_subcommand_from list nochoice survivor josephus ring" -f -a "list nochoice survivor josephus ring"
complete -c circle -n "__fish_circle_using_subcommand completions; and not __fish_seen_subcommand_from bash elvish fish powershell zsh" -f -a "bash elvish fish powershell zsh"
