use crate::run::circle;

#[test]
fn the_committed_scripts_are_current() {
    for (shell, file) in [
        ("bash", "circle.bash"),
        ("zsh", "_circle"),
        ("fish", "circle.fish"),
        ("powershell", "_circle.ps1"),
        ("elvish", "circle.elv"),
    ] {
        let committed = std::fs::read_to_string(format!("completions/{file}")).unwrap();
        let command = format!("completions {shell}");
        assert!(
            circle(&command).text() == committed,
            "run: cargo run -- {command} > completions/{file}"
        );
        assert_eq!(circle(&command).json()["script"], committed);
    }
}
