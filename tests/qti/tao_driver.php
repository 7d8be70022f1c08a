<?php
// Scores the JSON of qti_engines.in_tao with the checkout of oat-sa/qti-sdk that QTI_SDK names.
use qtism\common\datatypes\files\FileSystemFileManager;
use qtism\common\enums\Cardinality;
use qtism\data\storage\xml\{XmlCompactDocument, XmlDocument};
use qtism\runtime\common\{MultipleContainer, OrderedContainer, ResponseVariable, State, Utils};
use qtism\runtime\tests\{AssessmentItemSession, SessionManager};

error_reporting(E_ALL & ~E_DEPRECATED);
spl_autoload_register(function ($name) {
    $path = getenv('QTI_SDK') . '/src/' . str_replace('\\', '/', $name) . '.php';
    if (file_exists($path)) {
        require_once $path;
    }
});
$job = json_decode(stream_get_contents(STDIN), true);

function opened(string $name): XmlDocument {
    global $job;
    static $known = [];
    if (!isset($known[$name])) {
        $known[$name] = new XmlDocument('2.1');
        $known[$name]->setFilesystem(new class implements qtism\data\storage\xml\filesystem\FilesystemInterface {
            public function read(string $url): string { return file_get_contents($url); }
            public function write(string $url, string $content): bool { return false; }
        });
        $known[$name]->load("{$job['folder']}/$name");
    }
    return $known[$name];
}

function responses($item, array $given): State {
    $state = new State();
    foreach ($item->getResponseDeclarations() as $declared) {
        $variable = ResponseVariable::createFromDataModel($declared);
        $type = $variable->getBaseType();
        $values = [];
        foreach ($given[$variable->getIdentifier()] ?? [] as $text) {
            $values[] = Utils::valueToRuntime(qtism\data\storage\Utils::stringToDatatype($text, $type), $type);
        }
        if ($values) {
            $variable->setValue(match ($variable->getCardinality()) {
                Cardinality::SINGLE => $values[0],
                Cardinality::MULTIPLE => new MultipleContainer($type, $values),
                Cardinality::ORDERED => new OrderedContainer($type, $values),
            });
        }
        $state->setVariable($variable);
    }
    return $state;
}

$scores = $totals = [];
foreach ($job['items'] as [$name, $given]) {
    $item = opened($name)->getDocumentComponent();
    $session = new AssessmentItemSession($item);
    $session->beginItemSession();
    $session->beginAttempt();
    $session->endAttempt(responses($item, $given));
    $scores[] = $session['SCORE']->getValue();
}
foreach ($job['tests'] as $given) {
    $test ??= XmlCompactDocument::createFromXmlAssessmentTestDocument(opened('test.xml'))->getDocumentComponent();
    $session = (new SessionManager(new FileSystemFileManager()))->createAssessmentTestSession($test);
    $session->beginTestSession();
    for (; $session->isRunning(); $session->moveNext()) {
        $item = $session->getCurrentAssessmentItemRef();
        // A question that the student never opens must not spoil the total.
        if ($own = $given[basename($item->getHref())] ?? null) {
            $session->beginAttempt();
            $session->endAttempt(responses($item, $own));
        }
    }
    $totals[] = [$session['SCORE']?->getValue(), $session['PASS']?->getValue()];
}
echo json_encode([$scores, $totals]);
