# Every label of format 1, each with its placeholders.
id: labels
labels:
  problem: x
  question: x
  point: x
  points: x
  total: x
  true: x
  false: x
  answer: x
  solution: x
  rubric: x
  grading: x
  source: x
  concepts: x
  lecture: x
  topic: x
  or: x
  accepted: x {low} {high}
  choose_one: x
  choose_all: x
  wrong_ticks: x
  penalty: x {points}
  one_decimal: x
  decimals: x {count}
  figures: x {count}
  case_matters: x
  exam: x
  solutions: x
  catalogue: x
  name: x
  candidate: x
  variant: x {name}
  volume: x {number} {count}
  sheet_page: x {page} {pages}
  score: x
  grades: x
  grade_from: x {grade} {percent}
  points_each: x {points}
  span: x {low} {high}
  write_matches: x
  write_order: x
  fill_blanks: x
  right_tick: x {points}
  wrong_tick: x {points}
  judge_statement: x
  card_choose_all: x
  card_match: x
  card_order: x
  answer_unit: x
  type_decimal: x
  category_secret: x
  category_exams: x
  category_parts: x
  category_numbers: x
  set_mark: x {mark}
  page_check: x
  page_compare: x
  page_show: x
  page_again: x
  page_new_numbers: x
  page_right: x
  page_key: x
  page_partly: x
  page_wrong: x
  page_shown: x
  page_pending: x
  page_credit: x {share}
  page_score: x {earned} {most}
  page_out_of: x {earned} {most}
  page_points_short: x {earned} {most}
  page_answered: x {done} {count}
  page_blank: x
  page_up: x
  page_down: x
  page_place: x {place} {count}
  page_right_order: x
  page_notes: x
  page_mark_yourself: x
  page_none: x
  page_answer_first: x
  page_gaps: x {count}
  page_unreadable: x {typed}
  page_ambiguous: x {typed} {large} {small}
  page_progress: x
  page_topics: x
  page_all_topics: x
  page_sections: x
  page_weakest: x
  page_to_mark: x {count}
  page_grade: x {grade}
  page_below: x {grade}
  page_retry: x
  page_reset: x
  page_reset_sure: x
  page_cancel: x
  page_unsaved: x
  page_filter: x
  page_all: x
  page_open: x
  page_missed: x
  page_search: x
  page_empty: x
  page_previous: x
  page_next: x
  page_range: x {first} {last} {count}
  page_held: x
  page_hand_in: x
  page_hand_in_sure: x
  page_unfinished: x {count}
  page_dark: x
  page_skip: x
  page_needs_script: x
