<?php
// Imports a file of grades into a new course of the Moodle in MOODLE_DIR, as its import page does.
// Standard input: {"file": path, "users": [id number, ...], "most": points, "column": from 0}.
// Standard output: the grade of each user.
define('CLI_SCRIPT', true);
require getenv('MOODLE_DIR') . '/config.php';
foreach (['course/lib', 'user/lib', 'lib/csvlib.class', 'grade/lib', 'grade/import/lib'] as $library) {
    require_once "$CFG->dirroot/$library.php";
}
$job = json_decode(stream_get_contents(STDIN));
core\session\manager::set_user(get_admin());
$name = uniqid('qbank-test-');
$course = create_course((object) [
    'fullname' => $name, 'shortname' => $name, 'category' => core_course_category::get_default()->id,
]);
$users = [];
foreach ($job->users as $number) {
    $users[$number] = user_create_user((object) [
        'username' => "$name-" . count($users), 'idnumber' => $number, 'firstname' => 'A', 'lastname' => 'B',
        'email' => "$name@example.org", 'confirmed' => 1, 'mnethostid' => $CFG->mnet_localhost_id,
    ], false);
    enrol_try_internal_enrol($course->id, $users[$number], $DB->get_field('role', 'id', ['shortname' => 'student']));
}
$item = new grade_item(['courseid' => $course->id, 'itemtype' => 'manual', 'itemname' => 'Exam', 'grademax' => $job->most], false);
$item->insert();

$import = new gradeimport_csv_load_data();
$import->load_csv_content(file_get_contents($job->file), 'UTF-8', 'comma', 10);
$reader = new csv_import_reader($import->get_iid(), 'grade');
$form = ['importcode' => get_new_importcode(), 'forceimport' => 0, 'mapfrom' => 0, 'mapto' => 'useridnumber'];
foreach ($reader->get_columns() as $at => $heading) {
    $form["mapping_$at"] = $at == $job->column ? $item->id : 0;
}
if (!$import->prepare_import_grade_data($reader->get_columns(), (object) $form, $reader, $course->id, false, 0, false)) {
    throw new RuntimeException(implode(' ', $import->get_gradebookerrors()));
}
grade_import_commit($course->id, $form['importcode'], true, false);
$grade = fn($id) => $DB->get_field('grade_grades', 'finalgrade', ['itemid' => $item->id, 'userid' => $id]) ?: null;
echo json_encode(array_map($grade, $users));
