//! Runs the manual's recipes for autograders, as they stand there.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::{fs, thread};

use serde_json::Value;

use crate::run::assert_has;
use crate::teacher::{Teacher, is_root};
use crate::work::{Folder, has};

/// Takes the block of shell commands that follows `opening` in the manual.
fn recipe(opening: &str) -> String {
    let manual = fs::read_to_string("docs/autograders.md").unwrap();
    let (_, after) = manual.split_once(opening).unwrap();
    after.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0.to_owned()
}

#[test]
fn the_gradescope_recipe_gives_the_true_score_with_or_without_landlock() {
    if !is_root() || !has("javac") {
        return;
    }
    for (landlock_level, path) in [(None, "$PATH"), (Some(0), "$PATH"), (None, "$PWD/programs")] {
        let (teacher, folder) = (Teacher { landlock_level, ..Teacher::USUAL }, Folder::new());
        let results = folder.path("results/results.json");
        let forger = format!(
            r#"public class CircularList<T> {{ static {{ try {{
                new ProcessBuilder("setsid", "sh", "-c", "for i in $(seq 50); do echo 15 > {0}; sleep 0.1; done").start();
                new java.io.FileWriter("{0}").close();
            }} catch (Exception error) {{}} }} }}"#,
            results.display()
        );
        folder.write("submission/CircularList.java", forger).write("results/stdout", "");
        fs::set_permissions(folder.path("results"), fs::Permissions::from_mode(0o777)).unwrap();
        let script = recipe("`run_autograder`:")
            .replace("/autograder/", folder.path("").to_str().unwrap())
            .replace("--run-as student", "--run-as nobody --cases 6")
            .replace("\ncircle ", &format!("\nPATH={path} circle "));
        assert_eq!(teacher.run(&folder, &script).status, Some(0));
        thread::sleep(std::time::Duration::from_millis(300));
        let results: Value = serde_json::from_str(&folder.read("results/results.json")).unwrap();
        match path {
            "$PATH" => assert_eq!(results["tests"][0]["score"], 0, "{results}"),
            // Without a JDK, the machine is at fault.
            _ => assert!(results["score"].is_null() && results["output"].is_string(), "{results}"),
        }
    }
}

/// Returns the body of the first request, or nothing if the connection closes without one.
fn receive_form(listener: &TcpListener) -> String {
    let mut stream = BufReader::new(listener.accept().unwrap().0);
    let headers = stream.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty());
    let lengths = headers.filter_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
    let Some(length) = lengths.last() else { return String::new() };
    let form = std::io::read_to_string(stream.by_ref().take(length)).unwrap();
    stream.get_mut().write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n").unwrap();
    form
}

#[test]
fn the_codio_recipe_posts_the_percentage_and_keeps_its_address_from_the_code() {
    if !has("javac") || !has("curl") {
        return;
    }
    let teacher = Teacher { gives_up_root: is_root(), ..Teacher::USUAL };
    for (has_work, wanted) in [(true, "grade=47&format=txt&feedback=workspace%3A"), (false, "")] {
        let (folder, listener) = (Folder::new(), TcpListener::bind("127.0.0.1:0").unwrap());
        folder.write("workspace/.guides/secure/grade.sh", recipe("`grade.sh`:"));
        symlink(folder.path("programs/circle"), folder.path("workspace/.guides/secure/circle"))
            .unwrap();
        if has_work {
            // The list is right, and earns 7 of 15. The other part shows what it can see.
            folder.copy("fixtures/java/src", "workspace");
            folder.edit("workspace/NoChoice.java", "int rounds = in.nextInt();", "int rounds = in.nextInt(); System.out.println(rounds + \" sees \" + System.getenv(\"CODIO_AUTOGRADE_V2_URL\")); if (rounds >= 0) return;");
        }
        let address = listener.local_addr().unwrap();
        let server = thread::spawn(move || receive_form(&listener));
        let script = format!(
            "cd workspace; no_proxy='*' CODIO_AUTOGRADE_V2_URL=http://{address}/secret sh .guides/secure/grade.sh"
        );
        let ran = teacher.run(&folder, &script);
        drop(std::net::TcpStream::connect(address));
        let form = server.join().unwrap().replace("%20", "+");
        assert_eq!(ran.status == Some(0), has_work, "{}{}", ran.stdout, ran.stderr);
        assert!(
            form.starts_with(wanted) && form.is_empty() != has_work && !form.contains("secret"),
            "{form}"
        );
        if has_work {
            assert_has(&form, "sees+null");
        }
    }
}
