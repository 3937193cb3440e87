
use builtin;
use str;

set edit:completion:arg-completer[circle] = {|@words|
    fn spaces {|n|
        builtin:repeat $n ' ' | str:join ''
    }
    fn cand {|text desc|
        edit:complex-candidate $text &display=$text' '(spaces (- 14 (wcswidth $text)))$desc
    }
    var command = 'circle'
    for word $words[1..-1] {
        if (str:has-prefix $word '-') {
            break
        }
        set command = $command';'$word
    }
    var completions = [
        &'circle'= {
            cand --format 'How to print the results'
            cand -h 'Print help'
            cand --help 'Print help'
            cand -V 'Print version'
            cand --version 'Print version'
            cand list 'Drive a circular linked list with words'
            cand nochoice 'Play a deal of the card game No Choice'
            cand survivor 'Play the Survivor (Josephus) game'
            cand check 'Test your own code, and find the smallest input that breaks it'
            cand grade 'Check a whole class, and write marks and feedback'
            cand deal 'Shuffle and print a No Choice deal'
            cand census 'Play many No Choice deals: how long they last, and how many never end'
            cand bench 'Time Survivor on an array and on a linked list, in your own code or in circle''s'
            cand completions 'Print the completion script for a shell'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'circle;list'= {
            cand --plot 'Also draw the ring after each word, for up to 60 words and 20 nodes'
            cand --format 'How to print the results'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'circle;nochoice'= {
            cand --ace 'Where the ace ranks [default: low, or that of a game that is resumed]'
            cand --rounds 'Play R rounds instead of the deal''s, or `all` to find how the game ends'
            cand --plot 'Also draw each pile''s size by round'
            cand --format 'How to print the results'
            cand -q 'Leave out the rounds, and skip ahead where the game repeats'
            cand --quiet 'Leave out the rounds, and skip ahead where the game repeats'
            cand -v 'Also show each round''s number, the flipped cards and the piles after it'
            cand --verbose 'Also show each round''s number, the flipped cards and the piles after it'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'circle;survivor'= {
            cand -n 'Number of players'
            cand --n 'Number of players'
            cand -k 'Players counted for each removal; it may exceed N'
            cand --k 'Players counted for each removal; it may exceed N'
            cand --names 'Instead of -n: the players'' names, one a line or in a spreadsheet''s Name column'
            cand --column 'The heading of the column with the names [default: Name]'
            cand --phrase 'Instead of -k: a chant, one count a word; hyphens split words'
            cand --counts 'The count of round 1, round 2 and so on, or a file of them; a negative one goes the other way. When they run out, -k is used, or else they repeat'
            cand --save 'Instead of -k: find the smallest K that leaves just these players'
            cand --batch 'Answer a question for each line of FILE: N and K, or what its header names'
            cand --impl 'How to play; all give the same answers, and auto is the fastest'
            cand --start 'Start counting on player P: a number, or a name with --names'
            cand --survivors 'Stop with M players left, and print them all'
            cand --round 'Only say who leaves in round M, from 1'
            cand --player 'Only say when player P leaves: a number, or a name with --names'
            cand --plot 'Also draw the ring, for up to 100 players'
            cand --format 'How to print the results'
            cand --carried 'Each player carries one of --counts, for the round after they leave; -k is for round 1'
            cand -v 'Print each removal'
            cand --verbose 'Print each removal'
            cand --trace 'Also show who is counted and who is left in each round, for up to 1000 players. With --impl array or linked, draw that structure'
            cand --bare 'Print only the numbers, on one line'
            cand --time 'Also print how long the play took'
            cand --one-based 'Number players from 1, in flags and output'
            cand -i 'Play from a menu, with words from standard input'
            cand --interactive 'Play from a menu, with words from standard input'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'circle;check'= {
            cand --jobs 'Run J cases at once [default: the number of cores, or 1 with a COMMAND]'
            cand --write 'Run nothing, and write the cases to DIR as NAME.in and NAME.out'
            cand --cases 'Number of cases, shared among the groups [default: 100]'
            cand --seed 'The same seed gives the same random cases [default: 0]'
            cand --groups 'The groups of cases to run, or all [default: all but extra credit]'
            cand --input 'Use the case in FILE instead, or each .in file in a folder; may be repeated'
            cand --timeout 'Stop the program if one case takes longer [default: 5s]'
            cand --players 'Deal only to P players [default: 2 to 6]'
            cand --ace 'Where the ace ranks [default: low]'
            cand --impl 'Start only this kind of game [default: both]'
            cand --send 'The input, with {n}, {k}, {players}, and \n for a line end [default: inferred]'
            cand --expect 'The numbers that its output ends with [default: inferred]'
            cand --first-number 'The first player''s number [default: inferred]'
            cand -k 'The program always counts K [default: check infers it if the program takes no K]'
            cand --max-n 'The most players in a case [default: 50]'
            cand --max-k 'The largest count [default: the larger of 60 and --max-n]'
            cand --provide 'Add the teacher''s files from DIR, where the work has none of that name'
            cand --call 'The Josephus function to call [default: inferred]'
            cand --allow 'Let the code also read this file or folder; may be repeated'
            cand --format 'How to print the results'
            cand --loose 'Judge the answers, and not their words or spaces'
            cand --strict-exit 'Fail a program that answers and then exits with a status other than 0'
            cand --skip 'The K that is sent is the number of players passed over: the count less one'
            cand --no-sandbox 'Run the code with your own rights'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'circle;grade'= {
            cand --out 'Write the marks and each student''s reports to DIR, which must be new or empty'
            cand --gradebook 'The gradebook as the platform exports it; a filled copy goes to --out'
            cand --column 'The gradebook''s column for the marks: its heading, or the first words of it'
            cand --points 'The groups, games or classes to run, and their worth; a negative one is a penalty [default: those of check, at 1 each]'
            cand --limit 'The time for one submission; work that it cuts short gets no mark [default: none]'
            cand --jobs 'Grade J submissions at once [default: the number of cores]'
            cand --build 'Run LINE in the system''s shell before COMMAND, for up to 2 minutes'
            cand --cases 'Number of cases, shared among the groups [default: 100]'
            cand --seed 'The same seed gives the same random cases [default: 0]'
            cand --groups 'The groups of cases to run, or all [default: all but extra credit]'
            cand --input 'Use the case in FILE instead, or each .in file in a folder; may be repeated'
            cand --timeout 'Stop the program if one case takes longer [default: 5s]'
            cand --players 'Deal only to P players [default: 2 to 6]'
            cand --ace 'Where the ace ranks [default: low]'
            cand --impl 'Start only this kind of game [default: both]'
            cand --send 'The input, with {n}, {k}, {players}, and \n for a line end [default: inferred]'
            cand --expect 'The numbers that its output ends with [default: inferred]'
            cand --first-number 'The first player''s number [default: inferred]'
            cand -k 'The program always counts K [default: check infers it if the program takes no K]'
            cand --max-n 'The most players in a case [default: 50]'
            cand --max-k 'The largest count [default: the larger of 60 and --max-n]'
            cand --provide 'Add the teacher''s files from DIR, where the work has none of that name'
            cand --call 'The Josephus function to call [default: inferred]'
            cand --allow 'Let the code also read this file or folder; may be repeated'
            cand --run-as 'As root, run one submission''s code as USER; that is enough where there is no sandbox'
            cand --format 'How to print the results'
            cand --overwrite 'Replace numbers that the column has already; text such as EX is always kept'
            cand --loose 'Judge the answers, and not their words or spaces'
            cand --strict-exit 'Fail a program that answers and then exits with a status other than 0'
            cand --skip 'The K that is sent is the number of players passed over: the count less one'
            cand --no-sandbox 'Run the code with your own rights'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'circle;deal'= {
            cand --players 'Number of players, 2 to 52'
            cand --cards 'Number of cards to deal in turn, at least one a player'
            cand --rounds 'Number of rounds to write in the deal'
            cand --seed 'The same seed always gives the same deal [default: a new one, shown on standard error]'
            cand --format 'How to print the results'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'circle;census'= {
            cand --players 'Number of players, 2 to 52'
            cand --cards 'Number of cards to deal in turn, at least one a player'
            cand --deals 'Number of deals, or `all` for every order of the lowest cards, up to 14'
            cand --first-seed 'The deals are those of circle deal, from this seed up [default: 0]'
            cand --jobs 'Play on J threads; the result stays the same [default: the number of cores]'
            cand --plot 'Also draw how the games'' lengths are spread'
            cand --format 'How to print the results'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'circle;bench'= {
            cand -n 'Numbers of players'
            cand --n 'Numbers of players'
            cand -k 'Players counted for each removal'
            cand --k 'Players counted for each removal'
            cand --impl 'Implementations to time'
            cand --limit 'Stop any game that takes longer'
            cand --plot 'Also draw the times against N'
            cand --allow 'Let the code also read this file or folder; may be repeated'
            cand --provide 'Add the teacher''s files from DIR, where the work has none of that name'
            cand --call 'The Josephus function to call [default: inferred]'
            cand --format 'How to print the results'
            cand --no-sandbox 'Run the code with your own rights'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'circle;completions'= {
            cand --format 'How to print the results'
            cand -h 'Print help'
            cand --help 'Print help'
        }
        &'circle;help'= {
            cand list 'Drive a circular linked list with words'
            cand nochoice 'Play a deal of the card game No Choice'
            cand survivor 'Play the Survivor (Josephus) game'
            cand check 'Test your own code, and find the smallest input that breaks it'
            cand grade 'Check a whole class, and write marks and feedback'
            cand deal 'Shuffle and print a No Choice deal'
            cand census 'Play many No Choice deals: how long they last, and how many never end'
            cand bench 'Time Survivor on an array and on a linked list, in your own code or in circle''s'
            cand completions 'Print the completion script for a shell'
            cand help 'Print this message or the help of the given subcommand(s)'
        }
        &'circle;help;list'= {
        }
        &'circle;help;nochoice'= {
        }
        &'circle;help;survivor'= {
        }
        &'circle;help;check'= {
        }
        &'circle;help;grade'= {
        }
        &'circle;help;deal'= {
        }
        &'circle;help;census'= {
        }
        &'circle;help;bench'= {
        }
        &'circle;help;completions'= {
        }
        &'circle;help;help'= {
        }
    ]
    $completions[$command]
}
