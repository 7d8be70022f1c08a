<?php
// Imports XML or restores a backup into a new course of the Moodle in MOODLE_DIR, and answers its questions.
// Standard input: {"file": path, "attempts": {idnumber: [[a value for each field], ...]}}.
// A value is typed text, the position of an option in the file, or a list of such positions.
// Standard output: for each idnumber, the question as Moodle stores, shows and marks it.
// With "group": name, a student of that group sits each quiz instead.
define('CLI_SCRIPT', true);
require getenv('MOODLE_DIR') . '/config.php';
$libraries = ['course/lib', 'group/lib', 'user/lib', 'lib/questionlib', 'question/format', 'question/format/xml/format'];
foreach ([...$libraries, 'mod/quiz/locallib', 'backup/util/includes/restore_includes'] as $library) {
    require_once "$CFG->dirroot/$library.php";
}

function new_bank(): array {
    $name = uniqid('qbank-test-');
    $course = create_course((object) [
        'fullname' => $name, 'shortname' => $name, 'category' => core_course_category::get_default()->id,
    ]);
    if (!core_component::get_plugin_directory('mod', 'qbank')) {
        $context = context_course::instance($course->id);
        return [$course, $context, question_make_default_categories([$context])];
    }
    $module = core_question\local\bank\question_bank_helper::get_default_open_instance_system_type($course, true);
    $context = context_module::instance($module->id);
    return [$course, $context, question_get_default_category($context->id, true)];
}

function import_file(string $path, stdClass $course, context $context, stdClass $category): array {
    $format = new qformat_xml();
    $options = [
        'Course' => $course, 'Category' => $category, 'Contexts' => [$context], 'Filename' => $path,
        'Matchgrades' => 'error', 'Catfromfile' => true, 'Stoponerror' => true,
    ];
    foreach ($options as $option => $value) {
        $format->{"set$option"}($value);
    }
    ob_start();
    $succeeded = $format->importprocess();
    $log = ob_get_clean();
    if (!$succeeded) {
        throw new RuntimeException(strip_tags($log));
    }
    return $format->questionids;
}

/** Where the option at $position in the file stands in this attempt. */
function shown_at(int $position, array $ids): int {
    $sorted = $ids;
    sort($sorted);
    return array_search($sorted[$position], $ids);
}

function form_data(question_definition $question, question_attempt $attempt, array $values): array {
    $data = [];
    if ($question instanceof qtype_multianswer_question) {
        foreach ($question->subquestions as $number => $gap) {
            foreach (form_data($gap, $attempt, [$values[$number - 1]]) as $name => $value) {
                $data["sub{$number}_$name"] = $value;
            }
        }
    } else if ($question instanceof qtype_gapselect_question) {
        foreach ($question->places as $place => $group) {
            $wanted = $question->choices[$group][$values[$place - 1] + 1];
            $data["p$place"] = array_search($wanted, $question->get_ordered_choices($group), true);
        }
    } else if ($question instanceof qtype_match_question) {
        foreach ($values as $position => $text) {
            $choice = array_search($text, $question->choices, true);
            $field = 'sub' . shown_at($position, $question->get_stem_order());
            $data[$field] = array_search($choice, $question->get_choice_order());
        }
    } else if ($question instanceof qtype_ordering_question) {
        $keys = array_column($question->answers, 'md5key');
        $data[$question->get_response_fieldname()] = implode(',', array_map(fn($at) => $keys[$at], $values[0]));
    } else if ($question instanceof qtype_multichoice_multi_question) {
        foreach ($values[0] as $position) {
            $data['choice' . shown_at($position, $question->get_order($attempt))] = 1;
        }
    } else if ($question instanceof qtype_multichoice_single_question) {
        $data['answer'] = shown_at($values[0], $question->get_order($attempt));
    } else if ($question instanceof qtype_truefalse_question) {
        $data['answer'] = 1 - $values[0];
    } else {
        $data['answer'] = $values[0];
    }
    return array_map('strval', $data);
}

function answered(int $id, context $context, ?array $values): question_usage_by_activity {
    $question = question_bank::load_question($id);
    $usage = question_engine::make_questions_usage_by_activity('core_question_preview', $context);
    $usage->set_preferred_behaviour('deferredfeedback');
    $usage->add_question($question);
    $usage->start_all_questions();
    if ($values !== null) {
        $usage->process_action(1, form_data($question, $usage->get_question_attempt(1), $values));
    }
    $usage->finish_all_questions();
    return $usage;
}

function category_path(int $id): array {
    global $DB;
    $category = $DB->get_record('question_categories', ['id' => $id]);
    return $category->parent ? [...category_path($category->parent), $category->name] : [];
}

function describe(int $id, context $context, array $attempts): array {
    $question = question_bank::load_question($id);
    $review = new question_display_options();
    $review->flags = question_display_options::HIDDEN;
    $marks = [];
    $pages = [answered($id, $context, null)->render_question(1, $review)];
    foreach ($attempts[$question->idnumber] ?? [] as $values) {
        $usage = answered($id, $context, $values);
        $marks[] = $usage->get_question_mark(1) ?? 0;
        $pages[] = $usage->render_question(1, $review);
    }
    if ($question instanceof qtype_essay_question) {
        $pages[] = format_text($question->graderinfo, FORMAT_HTML, ['noclean' => true, 'context' => $context]);
    }
    return [
        'idnumber' => $question->idnumber,
        'name' => $question->name,
        'category' => category_path($question->category),
        'tags' => array_values(core_tag_tag::get_item_tags_array('core_question', 'question', $id, -1, 0, false)),
        'mark' => (float) $question->defaultmark,
        'marks' => $marks,
        'html' => implode("\n", $pages),
    ];
}

function restore_file(string $path, stdClass $course): void {
    $folder = restore_controller::get_tempdir_name($course->id, get_admin()->id);
    get_file_packer('application/vnd.moodle.backup')->extract_to_pathname($path, make_backup_temp_directory($folder));
    $restore = new restore_controller(
        $folder, $course->id, backup::INTERACTIVE_NO, backup::MODE_GENERAL, get_admin()->id, backup::TARGET_CURRENT_ADDING,
    );
    if (!$restore->execute_precheck()) {
        throw new RuntimeException(json_encode($restore->get_precheck_results()));
    }
    $restore->execute_plan();
    $restore->destroy();
}

function questions_of(context $context): array {
    global $DB;
    return $DB->get_fieldset_sql('
        SELECT q.id FROM {question} q
        JOIN {question_versions} v ON v.questionid = q.id
        JOIN {question_bank_entries} e ON e.id = v.questionbankentryid
        JOIN {question_categories} c ON c.id = e.questioncategoryid
        WHERE c.contextid = ? AND q.parent = 0 ORDER BY q.id', [$context->id]);
}

function new_student(stdClass $course, string $group): stdClass {
    global $CFG, $DB;
    $name = uniqid('student');
    $id = user_create_user((object) [
        'username' => $name, 'firstname' => 'A', 'lastname' => 'Student', 'email' => "$name@example.com",
        'confirmed' => 1, 'mnethostid' => $CFG->mnet_localhost_id,
    ], false, false);
    $DB->set_field('enrol', 'customint1', 0, ['courseid' => $course->id]); // No welcome message.
    enrol_try_internal_enrol($course->id, $id, $DB->get_field('role', 'id', ['shortname' => 'student']));
    if ($groupid = groups_get_group_by_name($course->id, $group)) {
        groups_add_member($groupid, $id);
    }
    return core_user::get_user($id);
}

/** Shows the quiz to a student, who gives each question the first of its `$attempts`. */
function sit_quiz(cm_info $module, stdClass $student, array $attempts): array {
    global $DB;
    set_coursemodule_visible($module->id, 1);
    core\session\manager::set_user($student);
    $result = ['name' => $module->name, 'arrives_visible' => (bool) $module->visible];
    if (!get_fast_modinfo($module->course, $student->id)->get_cm($module->id)->uservisible) {
        return $result;
    }
    $settings = mod_quiz\quiz_settings::create($module->instance, $student->id);
    $attempt = mod_quiz\quiz_attempt::create(quiz_prepare_and_start_new_attempt($settings, 1, null)->id);
    $usage = question_engine::load_questions_usage_by_activity($attempt->get_uniqueid());
    foreach ($usage->get_attempt_iterator() as $slot => $one) {
        $question = $one->get_question();
        $result['drawn'][] = $question->idnumber;
        if ($values = $attempts[$question->idnumber][0] ?? null) {
            $usage->process_action($slot, form_data($question, $one, $values));
        }
    }
    $usage->finish_all_questions();
    $quiz = $settings->get_quiz();
    $grade = quiz_rescale_grade(round($usage->get_total_mark(), 5), $quiz, false);
    $shows = function (int $when) use ($quiz) {
        $options = mod_quiz\question\display_options::make_from_quiz($quiz, $when);
        return $options->marks == $options::MARK_AND_MAX || $options->rightanswer || $options->generalfeedback
            || $options->correctness || $options->feedback || $options->overallfeedback;
    };
    return $result + [
        'grade' => $grade,
        'feedback' => strip_tags(quiz_feedback_record_for_grade($grade, $quiz)->feedbacktext ?? ''),
        'shows_answers' => array_map($shows, [0x10000, 0x1000, 0x100, 0x10]),
    ];
}

$job = json_decode(stream_get_contents(STDIN), true, flags: JSON_THROW_ON_ERROR);
core\session\manager::set_user(get_admin());
[$course, $context, $category] = new_bank();
$PAGE->set_url('/');
$PAGE->set_course($course);
if (str_ends_with($job['file'], '.mbz')) {
    restore_file($job['file'], $course);
    $quizzes = array_values(get_fast_modinfo($course->id)->get_instances_of('quiz'));
    $context = $quizzes[0]->context;
    $ids = questions_of($context);
} else {
    $ids = import_file($job['file'], $course, $context, $category);
}
if (isset($job['group'])) {
    $student = new_student($course, $job['group']);
    $results = array_map(fn($quiz) => sit_quiz($quiz, $student, $job['attempts']), $quizzes);
} else {
    $results = array_map(fn($id) => describe($id, $context, $job['attempts']), $ids);
}
echo json_encode($results, JSON_THROW_ON_ERROR);
