//! `test` and `near`, and running a file of tests.

use skidpad_core::{Class, Value};

use super::{Builtin, Call, builtin};
use crate::Runtime;
use crate::convert::plain_value;
use crate::errors::script_frames;
use crate::luau::{Outcome, Ref, Reply, Stack};
use crate::scripts::RunId;

const DEFAULT_TOLERANCE: f64 = 1e-5;

/// How far a test file's top level, or the test started after it, has got.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TestProgress {
    #[default]
    Running,
    Finished,
}

struct Test {
    name: String,
    line: i32,
    body: Ref,
}

#[derive(Default)]
pub struct Tests {
    declared: Vec<Test>,
    run: RunId,
    progress: TestProgress,
    has_started_a_test: bool,
}

pub static FUNCTIONS: [Builtin; 2] = [
    builtin(
        "test",
        "(name: string, body: () -> ()) -> ()",
        "Declares a test, which gets a fresh copy of the place.",
        declare,
    ),
    builtin(
        "near",
        "(actual: number | Vector3, expected: number | Vector3, tolerance: number?) -> ()",
        "Raises an error unless the two are within `tolerance`, 0.00001 by default.",
        near,
    ),
];

fn declare(call: Call) -> Outcome {
    let name = call.stack.text(1).ok_or_else(|| call.wrong(1, "a name"))?;
    call.function(2)?;
    let line = script_frames(call.stack.thread()).next().map_or(0, |frame| frame.line);
    let body = call.runtime.vm.keep(call.stack, 2);
    let mut tests = call.runtime.tests.borrow_mut();
    if tests.has_started_a_test {
        return Err("cannot be called inside a test".into());
    }
    tests.declared.push(Test { name, line, body });
    Ok(Reply::Values(0))
}

fn near(call: Call) -> Outcome {
    let tolerance = call.optional(3, Call::number)?.unwrap_or(DEFAULT_TOLERANCE);
    let (actual, expected) =
        (plain_value(call.stack, 1).unwrap_or_default(), plain_value(call.stack, 2).unwrap_or_default());
    let gap = match (&actual, &expected) {
        (Value::Number(a), Value::Number(b)) => {
            if a == b {
                0.0
            } else {
                (a - b).abs()
            }
        }
        (Value::Vector(a), Value::Vector(b)) => a.as_dvec3().distance(b.as_dvec3()),
        _ => {
            return Err(format!(
                "expects two numbers or two vectors, got {} and {}",
                call.stack.type_name(1),
                call.stack.type_name(2)
            ));
        }
    };
    if gap <= tolerance {
        Ok(Reply::Values(0))
    } else {
        Err(format!("failed: {actual} is not within {tolerance} of {expected}"))
    }
}

impl Runtime {
    /// Starts the top level of a test file, as a server script.
    pub fn load_tests(&self, file: &str) {
        self.phase(|stack| {
            let server = {
                let tree = self.tree.borrow();
                tree.find_child(tree.game(), "server")
            };
            let script = self.add_file(Class::Script, server, file).map_err(|error| format!("{file} {error}"))?;
            // Before its run begins, or the write of its source would restart it.
            self.dispatch(stack)?;
            self.tests.borrow_mut().run = self.begin_run(script);
            self.push_body(stack, script)?;
            self.run_to_finish(stack);
            Ok(())
        });
    }

    /// The name and line of each test declared so far.
    pub fn declared_tests(&self) -> Vec<(String, i32)> {
        self.tests.borrow().declared.iter().map(|test| (test.name.clone(), test.line)).collect()
    }

    /// Starts one of the declared tests.
    pub fn start_test(&self, index: usize) {
        self.phase(|stack| {
            let mut tests = self.tests.borrow_mut();
            tests.has_started_a_test = true;
            stack.push_ref(
                &tests.declared.get(index).ok_or("the file declared fewer tests than on its first run")?.body,
            );
            drop(tests);
            self.run_to_finish(stack);
            Ok(())
        });
    }

    pub fn test_progress(&self) -> TestProgress {
        self.tests.borrow().progress
    }

    /// Runs the function on top, and notes when it has returned.
    fn run_to_finish(&self, stack: Stack) {
        fn finished(runtime: &Runtime, _: Stack, (): &()) -> Outcome {
            runtime.tests.borrow_mut().progress = TestProgress::Finished;
            Ok(Reply::Values(0))
        }
        self.tests.borrow_mut().progress = TestProgress::Running;
        let (body, run) = (stack.top(), self.tests.borrow().run);
        stack.push_ref(&self.shared().run_then);
        self.spawn(stack, run, || {
            stack.push_copy(body);
            stack.push_function(finished, &());
        });
    }
}
