//! Prints the processor seconds that lede takes to summarize each `text` of a JSON Lines file once.

use std::{env, error::Error, fs, hint::black_box};

use cpu_time::ProcessTime;
use lede::{Mode, summarize};
use serde_json::Value;

/// The default of lede's Python package: about three sentences.
const CHARACTERS: usize = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("usage: time-lede CORPUS")?;
    let mut texts = Vec::new();
    for line in fs::read_to_string(path)?.lines() {
        let case: Value = serde_json::from_str(line)?;
        texts.push(
            case["text"]
                .as_str()
                .ok_or("a case has no text")?
                .to_owned(),
        );
    }
    // The first call compiles its regular expressions.
    black_box(summarize(&texts[0], CHARACTERS, Mode::Default));

    let start = ProcessTime::now();
    for text in &texts {
        black_box(summarize(text, CHARACTERS, Mode::Default));
    }
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
