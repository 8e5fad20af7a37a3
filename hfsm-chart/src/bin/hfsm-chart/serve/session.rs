//! The running chart behind the page.

use std::time::{SystemTime, UNIX_EPOCH};

use hfsm::debug::{Diagram, Recorder};
use hfsm_chart::{ChartFile, Dialect};
use serde_json::json;

use crate::console::{list_diagnostics, note};
use crate::input::parse;
use crate::player::{Player, Settings};

/// The whole recording goes to the page after each step.
const RECORDING_BYTES: usize = 4 << 20;
/// The longest value that the page offers for editing.
const VALUE_BYTES: usize = 4096;

pub struct Session {
    file: ChartFile,
    settings: Settings,
    player: Player,
    /// Why the file's last save did not load.
    problem: Option<String>,
    /// It grows with each change. It starts from the time, so that a page left open by an earlier server
    /// does not take this one's for its own.
    version: u64,
    /// The version at which the drawing last changed.
    edition: u64,
}

fn recorder() -> Recorder {
    Recorder::with_limit(RECORDING_BYTES)
}

impl Session {
    pub fn start(file: ChartFile, settings: Settings) -> Self {
        let since = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let version = u64::try_from(since.as_millis()).unwrap_or_default();
        let player = Player::new(file.chart(), &settings, None);
        let mut session = Self { file, settings, player, problem: None, version, edition: version };
        session.restart();
        session
    }

    /// Whether the running chart could not be moved to the last version that loaded.
    fn is_behind(&self) -> bool {
        self.player.instance.chart() != self.file.chart()
    }

    pub fn restart(&mut self) {
        if self.is_behind() {
            self.edition = self.version + 1;
        }
        self.player = Player::new(self.file.chart(), &self.settings, Some(recorder()));
        if let Err(error) = self.player.start() {
            note(format_args!("warning: {error}"));
        }
        self.end_step();
    }

    /// Takes what a line of `run --json` would hold.
    pub fn play(&mut self, input: &str) -> Result<(), String> {
        self.player.play(parse(input, self.file.chart())?);
        self.end_step();
        Ok(())
    }

    /// Moves the running chart to the file's last save, if that loads.
    pub fn follow_file(&mut self) {
        match self.file.reload() {
            Ok(false) => return,
            Ok(true) => {
                list_diagnostics(Ok(self.file.chart()));
                let Player { instance, host } = &mut self.player;
                // The earlier steps would light the arrows of another drawing.
                let earlier = host.recorder.replace(recorder());
                if instance.reload(self.file.chart(), host).failed() {
                    host.recorder = earlier;
                } else {
                    self.edition = self.version + 1;
                }
                self.problem = None;
            }
            Err(error) => {
                list_diagnostics(Err(&error));
                self.problem = Some(format!("The last version that loaded runs on.\n{error}"));
            }
        }
        self.end_step();
    }

    fn end_step(&mut self) {
        self.player.host.take_sent().iter().for_each(|event| note(format_args!("sent: {event}")));
        self.version += 1;
    }

    fn diagram(&self) -> Diagram<'_> {
        let Player { instance, host } = &self.player;
        host.recorder.iter().fold(instance.chart().diagram(), Diagram::with_recording)
    }

    pub fn page(&self) -> String {
        let (page, edition) = (self.diagram().to_html(), self.edition);
        let (panel, script) = (include_str!("live.html"), include_str!("live.js"));
        format!(
            "{page}{panel}<script type=\"module\">\nconst EDITION = {edition};\n{script}</script>\n"
        )
    }

    /// What `live.js` describes, unless the page has `seen` this version.
    pub fn news(&self, seen: Option<u64>) -> Option<String> {
        if seen == Some(self.version) {
            return None;
        }
        let instance = &self.player.instance;
        let chart = instance.chart();
        let active = chart.transitions().filter(|it| instance.is_active_id(it.source().id()));
        let awaited: Vec<_> = active.flat_map(|it| it.event().split_whitespace()).collect();
        let values = chart.properties().map(|(property, name)| {
            (name, Some(instance.get(property).to_json()).filter(|json| json.len() <= VALUE_BYTES))
        });
        let advice = "The running chart cannot be moved to this version. Restart it.";
        let status = json!({
            "version": self.version,
            "edition": self.edition,
            "problem": self.problem.as_deref().or(self.is_behind().then_some(advice)),
            "isEntered": instance.is_entered(),
            "isDone": instance.is_done(),
            "hasClock": chart.dialect() == Dialect::Scxml,
            "dueSeconds": instance.next_due().map(|wait| wait.as_secs_f64()),
            "events": chart.events().map(|(_, name)| name).collect::<Vec<_>>(),
            "awaited": awaited,
            "values": values.collect::<Vec<_>>(),
        });
        Some(format!("[{status},{}]", self.diagram().to_page_data()))
    }
}
