//! Films and screenshots, read back with a decoder.

use std::{fs::File, path::Path};

use biotope::{
    live::{Command, Notice},
    picture,
};

use crate::{
    live::{paused, settled},
    support::Folder,
};

/// The number of frames in a GIF, and the picture that it ends on.
fn play(path: &Path) -> (usize, Vec<[u8; 4]>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(File::open(path).unwrap()).unwrap();
    let (mut frames, mut screen) = (0, vec![[0; 4]; usize::from(decoder.width()) * usize::from(decoder.height())]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        frames += 1;
        let pixels = screen.iter_mut().zip(frame.buffer.as_chunks::<4>().0);
        pixels.filter(|(_, new)| new[3] > 0).for_each(|(shown, new)| *shown = *new);
    }
    (frames, screen)
}

#[test]
fn a_film_ends_on_the_picture_of_its_last_tick() {
    let folder = Folder::new();
    let render = "render meadow/small --ticks 49 --size 240 --area 20,0,600,300 --out";
    folder.run(&format!("{render} run.GIF --frames 10"));
    folder.run(&format!("{render} end.png"));
    let ((frames, shown), picture) = (play(&folder.path("run.GIF")), picture::load(&folder.path("end.png")).unwrap());
    assert_eq!((frames, shown.len(), picture.width()), (11, 240 * 120, 240));
    let error: usize = shown.as_flattened().iter().zip(picture.data()).map(|(a, b)| usize::from(a.abs_diff(*b))).sum();
    assert!(error < 3 * 3 * shown.len(), "a channel is off by {} on average", error / 3 / shown.len());

    folder.run("render reservoir/classic --size 1 --out still.gif");
    assert_eq!(play(&folder.path("still.gif")).0, 1);
    assert!(folder.fail(2, "render reservoir/classic --area 1,2,0,NaN --out no.gif").contains("four numbers"));
}

#[test]
fn the_window_films_by_the_tick_and_a_picture_never_replaces_another() {
    let ((live, viewport), folder) = (paused(), Folder::new());
    let pictures = folder.path("pictures");
    live.send(Command::TakeScreenshot(viewport.clone(), pictures.clone()));
    live.send(Command::TakeScreenshot(viewport.clone(), pictures.clone()));
    live.send(Command::ToggleFilm(viewport, pictures));
    (0..12).for_each(|_| live.send(Command::Step));
    assert!(matches!(&settled(&live).notices[..], [Notice::Done(_), Notice::Done(_)]));
    // Quitting ends the film.
    drop(live);
    assert_eq!(play(&folder.path("pictures/reservoir-0.gif")).0, 5, "at 60 ticks a second, a frame is 3 ticks");
    for name in ["reservoir-0.png", "reservoir-0-2.png"] {
        assert_eq!(picture::load(&folder.path("pictures").join(name)).unwrap().width(), 500);
    }
}
