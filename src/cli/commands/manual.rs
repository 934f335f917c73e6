//! `patience completions` and `patience man`.

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::cli::output::print;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "Example:\n  source <(patience completions bash)")]
pub(crate) struct Completions {
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, mut command: Command) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "patience", &mut script);
        print(&String::from_utf8(script)?)
    }
}

/// Print the manual page
#[derive(Args)]
#[command(after_help = "Example:\n  patience man | man -l -")]
pub(crate) struct Man;

impl Man {
    /// One page for all the commands, so that there is one file to install.
    pub(crate) fn run(self, command: Command) -> Result<()> {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let (whole, mut page) = (clap_mangen::Man::new(command.clone()), Vec::new());
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        whole.render_synopsis_section(&mut page)?;
        whole.render_options_section(&mut page)?;
        let mut page = String::from_utf8(page)?;
        for subcommand in command.get_subcommands() {
            let (part, mut text) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
            part.render_synopsis_section(&mut text)?;
            part.render_description_section(&mut text)?;
            part.render_options_section(&mut text)?;
            page += &format!(".SH {}\n", subcommand.get_name().to_uppercase());
            let is_heading = |line: &str| line.starts_with(".SH");
            page.extend(
                String::from_utf8(text)?
                    .split_inclusive('\n')
                    .map(|line| if is_heading(line) { ".PP\n" } else { line }),
            );
            page += &examples(subcommand);
        }
        print(&format!("{page}.SH EXAMPLES\n{}", examples(&command)))
    }
}

/// A command's examples, line for line.
fn examples(command: &Command) -> String {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let lines: String = text.lines().skip(1).map(|line| line.replace('-', "\\-") + "\n").collect();
    format!(".PP\n.nf\n{lines}.fi\n")
}

/// Prints the help that `--help` does.
#[cfg(not(feature = "server"))]
pub(crate) fn help(mut command: Command) -> Result<()> {
    print(&command.render_help().to_string())
}
