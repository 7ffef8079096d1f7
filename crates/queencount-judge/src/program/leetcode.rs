//! The main programs that call a bare solution as LeetCode does.
//!
//! Each is a file of its own, so that the user's lines keep their numbers. It reads any number of sizes, makes a call for
//! each, and then prints the results as JSON, one a line.

use crate::language::Language;

/// The name of a main program's file and class.
pub const MAIN: &str = "QueencountMain";

/// What a main program prints on seeing that the result holds one list twice, which its JSON cannot show.
pub const ONE_LIST: &str = "(the first two boards are one and the same list)";

pub const C_IMPORTS: &str = include_str!("harness/c-imports.txt");
pub const CPP_IMPORTS: &str = include_str!("harness/cpp-imports.txt");

/// Java has no way to import from outside a file, so this line goes before the user's.
pub const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*;\n";

/// Nor has Rust, so this line goes after the user's. The main program defines the macro.
pub const RUST_ENDING: &str = "\nQueencountMain!();";

const COUNT: &str = "totalNQueens";

fn rust_name_and_result(function: &str) -> (&'static str, &'static str) {
    if function == COUNT { ("total_n_queens", "i32") } else { ("solve_n_queens", "Vec<Vec<String>>") }
}

/// The file name and the text of the main program that calls `function`.
pub fn main_program(language: Language, function: &str) -> (String, String) {
    let (extension, text) = match language {
        Language::Python | Language::PyPy => ("py", include_str!("harness/python.txt")),
        Language::C if function == COUNT => ("c", include_str!("harness/c-count.txt")),
        Language::C => ("c", include_str!("harness/c-boards.txt")),
        Language::Cpp => ("cpp", include_str!("harness/cpp.txt")),
        Language::Java => ("java", include_str!("harness/java.txt")),
        Language::JavaScript => ("cjs", include_str!("harness/javascript.txt")),
        Language::Rust => ("rs", include_str!("harness/rust.txt")),
    };
    // Only Rust and Java name the type of the result.
    let (name, result) = match language {
        Language::Rust => rust_name_and_result(function),
        _ if function == COUNT => (function, "int"),
        _ => (function, "java.util.List<java.util.List<String>>"),
    };
    (format!("{MAIN}.{extension}"), text.replace("RESULT", result).replace("CALL", name).replace("ONE_LIST", ONE_LIST))
}

/// What a file in a compiled language must hold for the main program to call it.
pub fn needs(language: Language, function: &str) -> String {
    let (name, result) = rust_name_and_result(function);
    match language {
        Language::Rust => format!("impl Solution {{ pub fn {name}(n: i32) -> {result} }}"),
        Language::C if function == COUNT => format!("int {function}(int n), and no main function"),
        Language::C => {
            format!("char*** {function}(int n, int* returnSize, int** returnColumnSizes), and no main function")
        }
        _ => format!(
            "a class Solution with a public method {function}(int n) of the type that is asked for, and no main function"
        ),
    }
}
