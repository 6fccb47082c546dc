//! The panel's search for the best numbers.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::sync::{Arc, Weak};

use egui::{Checkbox, Color32, ComboBox, DragValue, ProgressBar, RichText, Ui};
use skidpad_core::InstanceId;
use skidpad_engine::lab::{Choice, Setup, Trial};
use skidpad_engine::{Engine, TunableFile, module_path};

use super::comparison::in_words;
use crate::search::{Finding, Freedom, MOST_NUMBERS, Search, usual_runs};
use crate::session::{Quiet, engine_thread};
use crate::view::ACCENT;

/// A file, and a number in it.
type Name = (String, String);

struct Running {
    results: Receiver<Result<Finding, String>>,
    /// The runs that have ended. The search goes on while this lives.
    done: Arc<AtomicUsize>,
    runs: usize,
}

#[derive(Default)]
pub struct Searching {
    figure: Option<&'static str>,
    /// In place of what is usually wanted of that figure.
    wants_highest: Option<bool>,
    chosen: BTreeSet<Name>,
    runs: Option<usize>,
    running: Option<Running>,
    /// What the last search was for, and what came of it.
    searched: (Vec<Name>, &'static str),
    found: Option<Result<Finding, String>>,
}

fn search(mut search: Search, names: Vec<Name>, done: Weak<AtomicUsize>) -> Result<Finding, String> {
    let script = |file: &str| module_path(file).rsplit('/').next().unwrap_or_default().to_owned();
    let names = Vec::from_iter(names.iter().map(|(file, name)| format!("{}.{name}", script(file))));
    let names = Vec::from_iter(names.iter().map(String::as_str));
    let settings = search.setup.numbers(&search.trial.choice, &names, Rc::new(Quiet::default()))?;
    search.freedoms = names.iter().zip(&settings).map(|(name, setting)| Freedom::new(name, setting, None)).collect();
    search.run(false, &|| done.upgrade().map(|done| done.fetch_add(1, Ordering::Relaxed)).is_some())?
}

impl Searching {
    /// Returns the numbers to take on, once those are asked for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        engine: &Engine,
        seat: InstanceId,
        files: &[&TunableFile],
        mut figures: Vec<&'static str>,
    ) -> Vec<(Name, f64)> {
        if let Some(running) = &self.running {
            match running.results.try_recv() {
                Err(TryRecvError::Empty) => {
                    let done = running.done.load(Ordering::Relaxed);
                    ui.add(
                        ProgressBar::new(done as f32 / running.runs as f32)
                            .text(format!("{done} of up to {} runs", running.runs)),
                    );
                    self.running.take_if(|_| ui.button("Cancel").clicked());
                    return Vec::new();
                }
                found => (self.found, self.running) = (found.ok(), None),
            }
        }
        let landscape = engine.landscape();
        if landscape.solids().any(|(id, _)| landscape.road(id).is_some()) {
            figures.insert(0, "lapTime");
        }
        drop(landscape);
        let Some(figure) = self.figure.filter(|figure| figures.contains(figure)).or(figures.first().copied()) else {
            ui.weak("It needs the measured figures first.");
            return Vec::new();
        };
        self.choose(ui, figure, &figures, files);
        ui.horizontal(|ui| {
            let mut runs = self.runs.unwrap_or(usual_runs(self.chosen.len()));
            let button = ui.add_enabled(!self.chosen.is_empty(), egui::Button::new("Search"));
            if ui.add(DragValue::new(&mut runs).range(5..=10_000).suffix(" runs")).changed() {
                self.runs = Some(runs);
            }
            if button.on_disabled_hover_text("Tick the numbers that it may change").clicked() {
                self.start(engine.setup(), Choice::Seat(engine.tree().address(seat)), figure, runs);
            }
        });
        self.show_finding(ui)
    }

    fn wants_highest(&self, figure: &str) -> bool {
        let is_better_high = ["topSpeed", "Acceleration", "Rate", "downforce"].iter().any(|word| figure.contains(word));
        self.wants_highest.unwrap_or(is_better_high)
    }

    fn choose(&mut self, ui: &mut Ui, figure: &'static str, figures: &[&'static str], files: &[&TunableFile]) {
        ui.horizontal(|ui| {
            for (is_highest, label) in [(false, "Lowest"), (true, "Highest")] {
                if ui.selectable_label(self.wants_highest(figure) == is_highest, label).clicked() {
                    self.wants_highest = Some(is_highest);
                }
            }
            ComboBox::from_id_salt("goal").selected_text(in_words(figure)).height(320.0).show_ui(ui, |ui| {
                for &figure in figures {
                    if ui.selectable_value(&mut self.figure, Some(figure), in_words(figure)).changed() {
                        self.wants_highest = None;
                    }
                }
            });
        });
        let names =
            files.iter().flat_map(|file| file.numbers.iter().map(|number| (file.path.clone(), number.name.clone())));
        let names = Vec::from_iter(names);
        self.chosen.retain(|name| names.contains(name));
        ui.columns(2, |columns| {
            for (index, name) in names.iter().enumerate() {
                let mut is_chosen = self.chosen.contains(name);
                let (has_room, label) =
                    (is_chosen || self.chosen.len() < MOST_NUMBERS, RichText::new(&name.1).size(11.0));
                let column = &mut columns[2 * index / names.len()];
                if column.add_enabled(has_room, Checkbox::new(&mut is_chosen, label)).changed()
                    && !self.chosen.remove(name)
                {
                    self.chosen.insert(name.clone());
                }
            }
        });
    }

    fn start(&mut self, setup: Setup, choice: Choice, figure: &'static str, runs: usize) {
        let mut trial = Trial::of(choice);
        (trial.lap, trial.is_lap_only) = ((figure == "lapTime").then(String::new), true);
        let job = Search {
            setup,
            trial,
            figure: figure.into(),
            wants_highest: self.wants_highest(figure),
            freedoms: Vec::new(),
            runs,
        };
        let (names, done, (sender, results)) = (Vec::from_iter(self.chosen.clone()), Arc::default(), channel());
        (self.searched, self.found) = ((names.clone(), figure), None);
        let watched = Arc::downgrade(&done);
        match engine_thread().spawn(move || sender.send(search(job, names, watched)).is_ok()) {
            Ok(_) => self.running = Some(Running { results, done, runs }),
            Err(why) => self.found = Some(Err(format!("cannot start a thread: {why}"))),
        }
    }

    fn show_finding(&self, ui: &mut Ui) -> Vec<(Name, f64)> {
        let (names, figure) = &self.searched;
        match &self.found {
            Some(Ok(Finding { values, before, after, unit })) => {
                let before = before.as_ref().map_or("none".into(), |before| format!("{before:.2}"));
                ui.colored_label(ACCENT, format!("{}: from {before} to {after:.2} {unit}", in_words(figure)));
                names.iter().zip(values).for_each(|((_, name), value)| drop(ui.monospace(format!("{name} = {value}"))));
                if ui.button("Use these").clicked() {
                    return names.iter().cloned().zip(values.iter().copied()).collect();
                }
            }
            Some(Err(why)) => drop(ui.colored_label(Color32::from_rgb(255, 130, 120), why)),
            None => {}
        }
        Vec::new()
    }
}
