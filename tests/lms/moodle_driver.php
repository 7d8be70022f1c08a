<?php
// Imports a question file into a new course of the Moodle in MOODLE_DIR and answers its questions.
// Standard input: {"file": path, "attempts": {idnumber: [[a value for each field], ...]}}.
// A value is typed text, the position of an option in the file, or a list of such positions.
// Standard output: for each idnumber, the question as Moodle stores, shows and marks it.
define('CLI_SCRIPT', true);
require getenv('MOODLE_DIR') . '/config.php';
foreach (['course/lib', 'lib/questionlib', 'question/format', 'question/format/xml/format'] as $library) {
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

$job = json_decode(stream_get_contents(STDIN), true, flags: JSON_THROW_ON_ERROR);
core\session\manager::set_user(get_admin());
[$course, $context, $category] = new_bank();
$PAGE->set_url('/');
$PAGE->set_course($course);
$ids = import_file($job['file'], $course, $context, $category);
echo json_encode(array_map(fn($id) => describe($id, $context, $job['attempts']), $ids), JSON_THROW_ON_ERROR);
