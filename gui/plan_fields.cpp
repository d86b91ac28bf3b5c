#include "plan_fields.h"

#include "base/exceptions.h"
#include "base/text.h"
#include "theme.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QPushButton>

namespace vrs {
namespace {

constexpr const char* customLength = "custom";

} // namespace

PlanFields::PlanFields(QSettings& settings)
    : picker(new DevicePicker), refresh(new QPushButton(tr("Refresh"))), start(new QPushButton), settings_(settings),
      preset_(new QComboBox), duration_(new QLineEdit(settings.value("duration", "15 min").toString())),
      size_(new QComboBox), complaint_(plainLabel()) {
    // `check` is for scripts.
    for (const auto& one : presets())
        if (one.deadlineSeconds == 0)
            preset_->addItem(qs(say(one.name)), one.id);
    preset_->addItem(tr("Standard, for a set time"), customLength);
    const int remembered = preset_->findData(settings.value("preset"));
    preset_->setCurrentIndex(remembered >= 0 ? remembered : preset_->findData("standard"));
    preset_->setObjectName("preset");
    duration_->setObjectName("duration");
    duration_->setFixedWidth(90);
    size_->setObjectName("size");
    size_->setEditable(true);
    size_->setInsertPolicy(QComboBox::NoInsert);
    size_->setCompleter(nullptr);
    size_->addItem(tr("Automatic"), "auto");
    size_->addItem(tr("Maximum"), "max");
    for (const auto* example : {"80%", "4 GiB", "1 GiB"})
        size_->addItem(example, example);
    size_->setToolTip(tr("Automatic tests all free memory, less a reserve for the desktop. You can also type a size, "
                         "such as 8G or 80%."));
    const auto size = settings.value("size", "auto");
    size_->setCurrentText(size_->findData(size) >= 0 ? size_->itemText(size_->findData(size)) : size.toString());
    refresh->setShortcut(QKeySequence::Refresh);
    refresh->setToolTip(tr("Looks for devices again (F5)."));
    start->setObjectName("start");
    start->setMinimumWidth(120);
    start->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    start->setFont(QFont(font().family(), font().pointSize() * 5 / 4, QFont::Bold));
    start->setStyleSheet(
        "QPushButton { background: #1F62C4; color: white; border: 2px solid #1F62C4; border-radius: 5px; }"
        "QPushButton:hover { background: #2F74D8; } QPushButton:focus { border-color: #8FB9F5; }"
        "QPushButton:disabled { background: #8A94A6; border-color: #8A94A6; }");
    complaint_->setObjectName("complaint");
    complaint_->setAlignment(Qt::AlignRight);
    complaint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    complaint_->hide();

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    const auto addColumn = [&](const QString& caption, QWidget* control) {
        auto* label = new QLabel(caption);
        label->setBuddy(control);
        const int column = grid->count() / 2;
        grid->addWidget(label, 0, column);
        grid->addWidget(control, 1, column);
        return label;
    };
    addColumn(tr("&Graphics card"), picker);
    addColumn({}, refresh);
    addColumn(tr("Test"), preset_);
    durationCaption_ = addColumn(tr("Time"), duration_);
    addColumn(tr("Memory si&ze"), size_);
    grid->addWidget(start, 0, 5, 2, 1);
    grid->addWidget(complaint_, 2, 0, 1, 5);
    grid->setColumnStretch(0, 1);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);

    connect(preset_, &QComboBox::currentIndexChanged, this, &PlanFields::presetChanged);
    for (auto* field : {size_->lineEdit(), duration_}) {
        connect(field, &QLineEdit::returnPressed, this, [this] {
            if (size_->isEnabled())
                start->click();
        });
        connect(field, &QLineEdit::textChanged, this, [this] { showComplaint({}); });
    }
    connect(size_, &QComboBox::currentTextChanged, this, &PlanFields::sizeChanged);
}

std::string PlanFields::preset() const {
    return preset_->currentData() == customLength ? "standard" : preset_->currentData().toString().toStdString();
}

void PlanFields::choosePreset(const char* id) {
    preset_->setCurrentIndex(preset_->findData(id));
}

QString PlanFields::typedSize() const {
    return size_->findText(size_->currentText()) == 0 || size_->findText(size_->currentText()) == 1
               ? QString()
               : size_->currentText();
}

void PlanFields::showComplaint(const QString& text) {
    setInk(complaint_, Tone::Bad);
    complaint_->setText(text);
    complaint_->setVisible(!text.isEmpty());
}

std::optional<Plan> PlanFields::readPlan() {
    auto plan = planFor(preset());
    QWidget* field = size_;
    try {
        const int listed = size_->findText(size_->currentText());
        auto size = listed >= 0 ? size_->itemData(listed).toString() : size_->currentText();
        plan.size = parseSize(size.toStdString());
        // A bare number gets its unit, so that nobody takes 16 for 16 GiB.
        if (plan.size.kind == SizeRequest::Kind::Bytes && size.trimmed().back().isDigit())
            size_->setCurrentText(size = qs(formatCount(plan.size.bytes / MiB)) + " MiB");
        field = duration_;
        if (preset_->currentData() == customLength)
            setDuration(plan, parseSeconds(duration_->text().toStdString()));
        settings_.setValue("preset", preset_->currentData());
        settings_.setValue("size", size);
        settings_.setValue("duration", duration_->text());
        return plan;
    } catch (const InputError& error) {
        showComplaint(qs(error.what()));
        field->setFocus();
        return std::nullopt;
    }
}

void PlanFields::setState(bool running, bool listing) {
    start->setText(running ? tr("&Stop") : tr("&Start"));
    start->setEnabled(running || (!listing && !picker->chosen().empty()));
    for (auto* control : std::initializer_list<QWidget*>{picker, refresh, preset_, duration_, size_})
        control->setEnabled(!running && !listing);
    for (auto* part : std::initializer_list<QWidget*>{durationCaption_, duration_})
        part->setVisible(preset_->currentData() == customLength);
}

} // namespace vrs
