#include "plan_fields.h"

#include "base/exceptions.h"
#include "base/text.h"
#include "theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace vrs {
namespace {

constexpr const char* customLength = "custom";

} // namespace

PlanFields::PlanFields(QSettings& settings)
    : settings_(settings), preset_(new QComboBox),
      duration_(new QLineEdit(settings.value("duration", "15 min").toString())), size_(new QComboBox) {
    // `check` is for scripts, and Tune has a page of its own.
    for (const auto& one : presets())
        if (one.deadlineSeconds == 0 && !planFor(one.id).tunes())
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
    size_->addItem(tr("All memory"), "auto");
    size_->addItem(tr("Maximum"), "max");
    for (const auto* example : {"80%", "4 GiB", "1 GiB"})
        size_->addItem(example, example);
    size_->setToolTip(tr("All memory is all that is free, less a reserve for the desktop. You can also type a size, "
                         "such as 8G or 80%."));
    const auto size = settings.value("size", "auto");
    size_->setCurrentText(size_->findData(size) >= 0 ? size_->itemText(size_->findData(size)) : size.toString());
    preset_->setAccessibleName(tr("Test"));
    duration_->setAccessibleName(tr("Time"));
    size_->setAccessibleName(tr("Memory size"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    for (auto* field : std::initializer_list<QWidget*>{preset_, duration_, size_})
        row->addWidget(field);
    const auto showDuration = [this] { duration_->setVisible(preset_->currentData() == customLength); };
    showDuration();

    connect(preset_, &QComboBox::currentIndexChanged, this, showDuration);
    connect(preset_, &QComboBox::currentIndexChanged, this, &PlanFields::presetChanged);
    for (auto* field : {size_->lineEdit(), duration_})
        connect(field, &QLineEdit::returnPressed, this, &PlanFields::returnPressed);
    connect(size_, &QComboBox::currentTextChanged, this, &PlanFields::sizeChanged);
}

std::string PlanFields::preset() const {
    return preset_->currentData() == customLength ? "standard" : preset_->currentData().toString().toStdString();
}

void PlanFields::choosePreset(const std::string& id) {
    preset_->setCurrentIndex(preset_->findData(qs(id)));
}

QString PlanFields::typedSize() const {
    return size_->findText(size_->currentText()) == 0 || size_->findText(size_->currentText()) == 1
               ? QString()
               : size_->currentText();
}

bool PlanFields::isUsual() const {
    return size_->findText(size_->currentText()) == 0 &&
           QStringList{"quick", "standard", "thorough"}.contains(preset_->currentData().toString());
}

void PlanFields::showSize(bool shown) {
    size_->setVisible(shown || size_->findText(size_->currentText()) != 0 || size_->hasFocus());
}

Plan PlanFields::readPlan() {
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
        // Nobody should find the test that may bring the computer down chosen for them.
        if (!plan.findsCrashes())
            settings_.setValue("preset", preset_->currentData());
        settings_.setValue("size", size);
        settings_.setValue("duration", duration_->text());
        return plan;
    } catch (const InputError&) {
        field->setFocus();
        throw;
    }
}

} // namespace vrs
