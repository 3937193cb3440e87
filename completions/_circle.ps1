
using namespace System.Management.Automation
using namespace System.Management.Automation.Language

Register-ArgumentCompleter -Native -CommandName 'circle' -ScriptBlock {
    param($wordToComplete, $commandAst, $cursorPosition)

    $commandElements = $commandAst.CommandElements
    $command = @(
        'circle'
        for ($i = 1; $i -lt $commandElements.Count; $i++) {
            $element = $commandElements[$i]
            if ($element -isnot [StringConstantExpressionAst] -or
                $element.StringConstantType -ne [StringConstantType]::BareWord -or
                $element.Value.StartsWith('-') -or
                $element.Value -eq $wordToComplete) {
                break
        }
        $element.Value
    }) -join ';'

    $completions = @(switch ($command) {
        'circle' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the results')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('-V', '-V ', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('--version', '--version', [CompletionResultType]::ParameterName, 'Print version')
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'Drive a circular linked list with words')
            [CompletionResult]::new('nochoice', 'nochoice', [CompletionResultType]::ParameterValue, 'Play a deal of the card game No Choice')
            [CompletionResult]::new('survivor', 'survivor', [CompletionResultType]::ParameterValue, 'Play the Survivor (Josephus) game')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Test your own code, and find the smallest input that breaks it')
            [CompletionResult]::new('grade', 'grade', [CompletionResultType]::ParameterValue, 'Check a whole class, and write marks and feedback')
            [CompletionResult]::new('deal', 'deal', [CompletionResultType]::ParameterValue, 'Shuffle and print a No Choice deal')
            [CompletionResult]::new('census', 'census', [CompletionResultType]::ParameterValue, 'Play many No Choice deals: how long they last, and how many never end')
            [CompletionResult]::new('bench', 'bench', [CompletionResultType]::ParameterValue, 'Time Survivor on an array and on a linked list, in your own code or in circle''s')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print the completion script for a shell')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'circle;list' {
            [CompletionResult]::new('--plot', '--plot', [CompletionResultType]::ParameterName, 'Also draw the ring after each word, for up to 60 words and 20 nodes')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the results')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'circle;nochoice' {
            [CompletionResult]::new('--ace', '--ace', [CompletionResultType]::ParameterName, 'Where the ace ranks [default: low, or that of a game that is resumed]')
            [CompletionResult]::new('--rounds', '--rounds', [CompletionResultType]::ParameterName, 'Play R rounds instead of the deal''s, or `all` to find how the game ends')
            [CompletionResult]::new('--plot', '--plot', [CompletionResultType]::ParameterName, 'Also draw each pile''s size by round')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the results')
            [CompletionResult]::new('-q', '-q', [CompletionResultType]::ParameterName, 'Leave out the rounds, and skip ahead where the game repeats')
            [CompletionResult]::new('--quiet', '--quiet', [CompletionResultType]::ParameterName, 'Leave out the rounds, and skip ahead where the game repeats')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Also show each round''s number, the flipped cards and the piles after it')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Also show each round''s number, the flipped cards and the piles after it')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'circle;survivor' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Number of players')
            [CompletionResult]::new('--n', '--n', [CompletionResultType]::ParameterName, 'Number of players')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Players counted for each removal; it may exceed N')
            [CompletionResult]::new('--k', '--k', [CompletionResultType]::ParameterName, 'Players counted for each removal; it may exceed N')
            [CompletionResult]::new('--names', '--names', [CompletionResultType]::ParameterName, 'Instead of -n: the players'' names, one a line or in a spreadsheet''s Name column')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'The heading of the column with the names [default: Name]')
            [CompletionResult]::new('--phrase', '--phrase', [CompletionResultType]::ParameterName, 'Instead of -k: a chant, one count a word; hyphens split words')
            [CompletionResult]::new('--counts', '--counts', [CompletionResultType]::ParameterName, 'The count of round 1, round 2 and so on, or a file of them; a negative one goes the other way. When they run out, -k is used, or else they repeat')
            [CompletionResult]::new('--save', '--save', [CompletionResultType]::ParameterName, 'Instead of -k: find the smallest K that leaves just these players')
            [CompletionResult]::new('--batch', '--batch', [CompletionResultType]::ParameterName, 'Answer a question for each line of FILE: N and K, or what its header names')
            [CompletionResult]::new('--impl', '--impl', [CompletionResultType]::ParameterName, 'How to play; all give the same answers, and auto is the fastest')
            [CompletionResult]::new('--start', '--start', [CompletionResultType]::ParameterName, 'Start counting on player P: a number, or a name with --names')
            [CompletionResult]::new('--survivors', '--survivors', [CompletionResultType]::ParameterName, 'Stop with M players left, and print them all')
            [CompletionResult]::new('--round', '--round', [CompletionResultType]::ParameterName, 'Only say who leaves in round M, from 1')
            [CompletionResult]::new('--player', '--player', [CompletionResultType]::ParameterName, 'Only say when player P leaves: a number, or a name with --names')
            [CompletionResult]::new('--plot', '--plot', [CompletionResultType]::ParameterName, 'Also draw the ring, for up to 100 players')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the results')
            [CompletionResult]::new('--carried', '--carried', [CompletionResultType]::ParameterName, 'Each player carries one of --counts, for the round after they leave; -k is for round 1')
            [CompletionResult]::new('-v', '-v', [CompletionResultType]::ParameterName, 'Print each removal')
            [CompletionResult]::new('--verbose', '--verbose', [CompletionResultType]::ParameterName, 'Print each removal')
            [CompletionResult]::new('--trace', '--trace', [CompletionResultType]::ParameterName, 'Also show who is counted and who is left in each round, for up to 1000 players. With --impl array or linked, draw that structure')
            [CompletionResult]::new('--bare', '--bare', [CompletionResultType]::ParameterName, 'Print only the numbers, on one line')
            [CompletionResult]::new('--time', '--time', [CompletionResultType]::ParameterName, 'Also print how long the play took')
            [CompletionResult]::new('--one-based', '--one-based', [CompletionResultType]::ParameterName, 'Number players from 1, in flags and output')
            [CompletionResult]::new('-i', '-i', [CompletionResultType]::ParameterName, 'Play from a menu, with words from standard input')
            [CompletionResult]::new('--interactive', '--interactive', [CompletionResultType]::ParameterName, 'Play from a menu, with words from standard input')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'circle;check' {
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'Run J cases at once [default: the number of cores, or 1 with a COMMAND]')
            [CompletionResult]::new('--write', '--write', [CompletionResultType]::ParameterName, 'Run nothing, and write the cases to DIR as NAME.in and NAME.out')
            [CompletionResult]::new('--cases', '--cases', [CompletionResultType]::ParameterName, 'Number of cases, shared among the groups [default: 100]')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'The same seed gives the same random cases [default: 0]')
            [CompletionResult]::new('--groups', '--groups', [CompletionResultType]::ParameterName, 'The groups of cases to run, or all [default: all but extra credit]')
            [CompletionResult]::new('--input', '--input', [CompletionResultType]::ParameterName, 'Use the case in FILE instead, or each .in file in a folder; may be repeated')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Stop the program if one case takes longer [default: 5s]')
            [CompletionResult]::new('--players', '--players', [CompletionResultType]::ParameterName, 'Deal only to P players [default: 2 to 6]')
            [CompletionResult]::new('--ace', '--ace', [CompletionResultType]::ParameterName, 'Where the ace ranks [default: low]')
            [CompletionResult]::new('--impl', '--impl', [CompletionResultType]::ParameterName, 'Start only this kind of game [default: both]')
            [CompletionResult]::new('--send', '--send', [CompletionResultType]::ParameterName, 'The input, with {n}, {k}, {players}, and \n for a line end [default: inferred]')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'The numbers that its output ends with [default: inferred]')
            [CompletionResult]::new('--first-number', '--first-number', [CompletionResultType]::ParameterName, 'The first player''s number [default: inferred]')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'The program always counts K [default: check infers it if the program takes no K]')
            [CompletionResult]::new('--max-n', '--max-n', [CompletionResultType]::ParameterName, 'The most players in a case [default: 50]')
            [CompletionResult]::new('--max-k', '--max-k', [CompletionResultType]::ParameterName, 'The largest count [default: the larger of 60 and --max-n]')
            [CompletionResult]::new('--provide', '--provide', [CompletionResultType]::ParameterName, 'Add the teacher''s files from DIR, where the work has none of that name')
            [CompletionResult]::new('--call', '--call', [CompletionResultType]::ParameterName, 'The Josephus function to call [default: inferred]')
            [CompletionResult]::new('--allow', '--allow', [CompletionResultType]::ParameterName, 'Let the code also read this file or folder; may be repeated')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the results')
            [CompletionResult]::new('--loose', '--loose', [CompletionResultType]::ParameterName, 'Judge the answers, and not their words or spaces')
            [CompletionResult]::new('--strict-exit', '--strict-exit', [CompletionResultType]::ParameterName, 'Fail a program that answers and then exits with a status other than 0')
            [CompletionResult]::new('--skip', '--skip', [CompletionResultType]::ParameterName, 'The K that is sent is the number of players passed over: the count less one')
            [CompletionResult]::new('--no-sandbox', '--no-sandbox', [CompletionResultType]::ParameterName, 'Run the code with your own rights')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'circle;grade' {
            [CompletionResult]::new('--out', '--out', [CompletionResultType]::ParameterName, 'Write the marks and each student''s reports to DIR, which must be new or empty')
            [CompletionResult]::new('--gradebook', '--gradebook', [CompletionResultType]::ParameterName, 'The gradebook as the platform exports it; a filled copy goes to --out')
            [CompletionResult]::new('--column', '--column', [CompletionResultType]::ParameterName, 'The gradebook''s column for the marks: its heading, or the first words of it')
            [CompletionResult]::new('--points', '--points', [CompletionResultType]::ParameterName, 'The groups, games or classes to run, and their worth; a negative one is a penalty [default: those of check, at 1 each]')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'The time for one submission; work that it cuts short gets no mark [default: none]')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'Grade J submissions at once [default: the number of cores]')
            [CompletionResult]::new('--build', '--build', [CompletionResultType]::ParameterName, 'Run LINE in the system''s shell before COMMAND, for up to 2 minutes')
            [CompletionResult]::new('--cases', '--cases', [CompletionResultType]::ParameterName, 'Number of cases, shared among the groups [default: 100]')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'The same seed gives the same random cases [default: 0]')
            [CompletionResult]::new('--groups', '--groups', [CompletionResultType]::ParameterName, 'The groups of cases to run, or all [default: all but extra credit]')
            [CompletionResult]::new('--input', '--input', [CompletionResultType]::ParameterName, 'Use the case in FILE instead, or each .in file in a folder; may be repeated')
            [CompletionResult]::new('--timeout', '--timeout', [CompletionResultType]::ParameterName, 'Stop the program if one case takes longer [default: 5s]')
            [CompletionResult]::new('--players', '--players', [CompletionResultType]::ParameterName, 'Deal only to P players [default: 2 to 6]')
            [CompletionResult]::new('--ace', '--ace', [CompletionResultType]::ParameterName, 'Where the ace ranks [default: low]')
            [CompletionResult]::new('--impl', '--impl', [CompletionResultType]::ParameterName, 'Start only this kind of game [default: both]')
            [CompletionResult]::new('--send', '--send', [CompletionResultType]::ParameterName, 'The input, with {n}, {k}, {players}, and \n for a line end [default: inferred]')
            [CompletionResult]::new('--expect', '--expect', [CompletionResultType]::ParameterName, 'The numbers that its output ends with [default: inferred]')
            [CompletionResult]::new('--first-number', '--first-number', [CompletionResultType]::ParameterName, 'The first player''s number [default: inferred]')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'The program always counts K [default: check infers it if the program takes no K]')
            [CompletionResult]::new('--max-n', '--max-n', [CompletionResultType]::ParameterName, 'The most players in a case [default: 50]')
            [CompletionResult]::new('--max-k', '--max-k', [CompletionResultType]::ParameterName, 'The largest count [default: the larger of 60 and --max-n]')
            [CompletionResult]::new('--provide', '--provide', [CompletionResultType]::ParameterName, 'Add the teacher''s files from DIR, where the work has none of that name')
            [CompletionResult]::new('--call', '--call', [CompletionResultType]::ParameterName, 'The Josephus function to call [default: inferred]')
            [CompletionResult]::new('--allow', '--allow', [CompletionResultType]::ParameterName, 'Let the code also read this file or folder; may be repeated')
            [CompletionResult]::new('--run-as', '--run-as', [CompletionResultType]::ParameterName, 'As root, run one submission''s code as USER; that is enough where there is no sandbox')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the results')
            [CompletionResult]::new('--overwrite', '--overwrite', [CompletionResultType]::ParameterName, 'Replace numbers that the column has already; text such as EX is always kept')
            [CompletionResult]::new('--loose', '--loose', [CompletionResultType]::ParameterName, 'Judge the answers, and not their words or spaces')
            [CompletionResult]::new('--strict-exit', '--strict-exit', [CompletionResultType]::ParameterName, 'Fail a program that answers and then exits with a status other than 0')
            [CompletionResult]::new('--skip', '--skip', [CompletionResultType]::ParameterName, 'The K that is sent is the number of players passed over: the count less one')
            [CompletionResult]::new('--no-sandbox', '--no-sandbox', [CompletionResultType]::ParameterName, 'Run the code with your own rights')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'circle;deal' {
            [CompletionResult]::new('--players', '--players', [CompletionResultType]::ParameterName, 'Number of players, 2 to 52')
            [CompletionResult]::new('--cards', '--cards', [CompletionResultType]::ParameterName, 'Number of cards to deal in turn, at least one a player')
            [CompletionResult]::new('--rounds', '--rounds', [CompletionResultType]::ParameterName, 'Number of rounds to write in the deal')
            [CompletionResult]::new('--seed', '--seed', [CompletionResultType]::ParameterName, 'The same seed always gives the same deal [default: a new one, shown on standard error]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the results')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'circle;census' {
            [CompletionResult]::new('--players', '--players', [CompletionResultType]::ParameterName, 'Number of players, 2 to 52')
            [CompletionResult]::new('--cards', '--cards', [CompletionResultType]::ParameterName, 'Number of cards to deal in turn, at least one a player')
            [CompletionResult]::new('--deals', '--deals', [CompletionResultType]::ParameterName, 'Number of deals, or `all` for every order of the lowest cards, up to 14')
            [CompletionResult]::new('--first-seed', '--first-seed', [CompletionResultType]::ParameterName, 'The deals are those of circle deal, from this seed up [default: 0]')
            [CompletionResult]::new('--jobs', '--jobs', [CompletionResultType]::ParameterName, 'Play on J threads; the result stays the same [default: the number of cores]')
            [CompletionResult]::new('--plot', '--plot', [CompletionResultType]::ParameterName, 'Also draw how the games'' lengths are spread')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the results')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'circle;bench' {
            [CompletionResult]::new('-n', '-n', [CompletionResultType]::ParameterName, 'Numbers of players')
            [CompletionResult]::new('--n', '--n', [CompletionResultType]::ParameterName, 'Numbers of players')
            [CompletionResult]::new('-k', '-k', [CompletionResultType]::ParameterName, 'Players counted for each removal')
            [CompletionResult]::new('--k', '--k', [CompletionResultType]::ParameterName, 'Players counted for each removal')
            [CompletionResult]::new('--impl', '--impl', [CompletionResultType]::ParameterName, 'Implementations to time')
            [CompletionResult]::new('--limit', '--limit', [CompletionResultType]::ParameterName, 'Stop any game that takes longer')
            [CompletionResult]::new('--plot', '--plot', [CompletionResultType]::ParameterName, 'Also draw the times against N')
            [CompletionResult]::new('--allow', '--allow', [CompletionResultType]::ParameterName, 'Let the code also read this file or folder; may be repeated')
            [CompletionResult]::new('--provide', '--provide', [CompletionResultType]::ParameterName, 'Add the teacher''s files from DIR, where the work has none of that name')
            [CompletionResult]::new('--call', '--call', [CompletionResultType]::ParameterName, 'The Josephus function to call [default: inferred]')
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the results')
            [CompletionResult]::new('--no-sandbox', '--no-sandbox', [CompletionResultType]::ParameterName, 'Run the code with your own rights')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'circle;completions' {
            [CompletionResult]::new('--format', '--format', [CompletionResultType]::ParameterName, 'How to print the results')
            [CompletionResult]::new('-h', '-h', [CompletionResultType]::ParameterName, 'Print help')
            [CompletionResult]::new('--help', '--help', [CompletionResultType]::ParameterName, 'Print help')
            break
        }
        'circle;help' {
            [CompletionResult]::new('list', 'list', [CompletionResultType]::ParameterValue, 'Drive a circular linked list with words')
            [CompletionResult]::new('nochoice', 'nochoice', [CompletionResultType]::ParameterValue, 'Play a deal of the card game No Choice')
            [CompletionResult]::new('survivor', 'survivor', [CompletionResultType]::ParameterValue, 'Play the Survivor (Josephus) game')
            [CompletionResult]::new('check', 'check', [CompletionResultType]::ParameterValue, 'Test your own code, and find the smallest input that breaks it')
            [CompletionResult]::new('grade', 'grade', [CompletionResultType]::ParameterValue, 'Check a whole class, and write marks and feedback')
            [CompletionResult]::new('deal', 'deal', [CompletionResultType]::ParameterValue, 'Shuffle and print a No Choice deal')
            [CompletionResult]::new('census', 'census', [CompletionResultType]::ParameterValue, 'Play many No Choice deals: how long they last, and how many never end')
            [CompletionResult]::new('bench', 'bench', [CompletionResultType]::ParameterValue, 'Time Survivor on an array and on a linked list, in your own code or in circle''s')
            [CompletionResult]::new('completions', 'completions', [CompletionResultType]::ParameterValue, 'Print the completion script for a shell')
            [CompletionResult]::new('help', 'help', [CompletionResultType]::ParameterValue, 'Print this message or the help of the given subcommand(s)')
            break
        }
        'circle;help;list' {
            break
        }
        'circle;help;nochoice' {
            break
        }
        'circle;help;survivor' {
            break
        }
        'circle;help;check' {
            break
        }
        'circle;help;grade' {
            break
        }
        'circle;help;deal' {
            break
        }
        'circle;help;census' {
            break
        }
        'circle;help;bench' {
            break
        }
        'circle;help;completions' {
            break
        }
        'circle;help;help' {
            break
        }
    })

    $completions.Where{ $_.CompletionText -like "$wordToComplete*" } |
        Sort-Object -Property ListItemText
}
