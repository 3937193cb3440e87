use itertools::Itertools;

use crate::languages::class;
use crate::languages::language::SourceFile;

fn file(name: &str, code: &str) -> SourceFile {
    SourceFile::all(&[(name, code)]).remove(0)
}

#[test]
fn a_method_is_public_as_its_language_says() {
    for (name, code) in [
        (
            "A.java",
            r#"abstract class A { @SuppressWarnings("unused") private void x() {} protected void y() {} abstract void z();
               @Deprecated(since = "private") void a() {} public void b() {} }"#,
        ),
        (
            "a.cpp",
            "class A { void x() {} void y(); public: void a() {} void b(); private: void z() {} }; void A::y() {} void A::b() {}",
        ),
        (
            "a.cpp",
            "template <class T> struct A { void a() {} void b(); protected: void x(); }; template <class T> void A<T>::b() {}",
        ),
        (
            "a.py",
            "class A:\n def _x(s): pass\n @property\n def a(s): pass\n @a.setter\n def y(s, v): pass\n def b(s): pass",
        ),
        ("a.js", "class A { #x() {} _y() {} set z(v) {} get a() {} b() {} }"),
        (
            "a.js",
            "function A() {} A.prototype.a = function () {}; A.prototype.b = () => {}; A.prototype._x = function () {};",
        ),
    ] {
        let file = file(name, code);
        let methods = class::methods(&[&file], "A").into_iter().map(|(_, it)| it);
        let mut public = methods
            .filter(|it| class::is_public(&[&file], it) && !it.is_constructor())
            .map(|it| &it.name);
        assert_eq!(public.join(" "), "a b", "{code}");
    }
}

#[test]
fn the_first_parameter_in_python_is_the_object_unless_the_method_is_static() {
    let file = file(
        "a.py",
        "class A:\n def a(s, n): pass\n @staticmethod\n def b(n): pass\ndef c(n): pass",
    );
    let read = file
        .functions()
        .map(|it| (it.parameters.iter().map(|it| &it.name).join(" "), it.is_static));
    assert_eq!(read.collect_vec(), [("n".into(), false), ("n".into(), true), ("n".into(), false)]);
}

#[test]
fn a_type_is_followed_through_typedefs_and_keeps_its_pointers() {
    let file = file(
        "a.cpp",
        "typedef struct node { int v; } node, *link; using list = link*; typedef struct { link first; } ring;
         link f(const struct node* a, link& b, list c, node* d[], std::shared_ptr<node> e, ring* g) {}",
    );
    let function = file.functions().next().unwrap();
    let all = function
        .parameters
        .iter()
        .map(|it| &it.declared)
        .chain([&function.returns])
        .map(|it| class::resolved(&[&file], it));
    let mut all = all.map(|it| {
        format!(
            "{}{}{}",
            it.name(),
            "*".repeat(it.pointers),
            if it.is_reference { "&" } else { "" }
        )
    });
    assert_eq!(all.join(" "), "node* node*& node** node** node* ring* node*");
    assert_eq!(
        file.types().map(|it| (&*it.name, it.has_tag)).collect_vec(),
        [("node", true), ("ring", false)]
    );
}

#[test]
fn each_language_gives_the_bases_and_the_fields_of_a_class() {
    for (name, code) in [
        ("A.java", "class B<T> {} class A extends B<C> implements D { Node x, y; } class C {}"),
        ("a.cpp", "struct B {}; class A : public B { int x, *y; void f(); };"),
        ("a.py", "class B: pass\nclass A(B):\n def __init__(s):\n  s.x, s.y = 1, 2"),
        ("a.js", "class B {} class A extends B { constructor() { this.x = this.y = null; } }"),
    ] {
        let file = file(name, code);
        let lineage = class::lineage(&[&file], "A");
        assert_eq!(lineage.iter().map(|it| &it.name).join(" "), "A B", "{code}");
        assert_eq!(lineage[0].fields.iter().map(|it| &it.name).join(" "), "x y", "{code}");
    }
}

#[test]
fn a_function_reads_input_through_a_macro_or_the_name_of_the_stream() {
    for (name, code) in [
        (
            "a.c",
            "#define RD(x) scanf(\"%d\",&x)\nvoid a() { int n; RD(n); } void b() { puts(\"scanf(\"); }",
        ),
        ("a.cpp", "#define IN(x) int x; cin>>x\nvoid a() { IN(n); } void b() {}"),
        ("a.py", "def a(): return open('/dev/stdin')\ndef b(): return open('stdin.txt')"),
    ] {
        let file = file(name, code);
        assert!(file.outline.reads_input(), "{code}");
        assert_eq!(
            file.functions().map(|it| it.reads_input).collect_vec(),
            [true, false],
            "{code}"
        );
    }
    assert!(!file("a.c", "#define RD(x) scanf(\"%d\",&x)\nint main() {}").outline.reads_input());
}
