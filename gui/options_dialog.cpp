#include "options_dialog.h"

#include "base/text.h"
#include "language.h"
#include "theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace vrs {
namespace {

QCheckBox* rememberedBox(QSettings& settings, const char* key, const QString& text, bool initially) {
    auto* box = new QCheckBox(text);
    box->setObjectName(key);
    box->setChecked(settings.value(key, initially).toBool());
    QObject::connect(box, &QCheckBox::toggled, &settings, [&settings, key](bool on) { settings.setValue(key, on); });
    return box;
}

QComboBox* rememberedTheme(QSettings& settings) {
    auto* theme = new QComboBox;
    theme->addItem(OptionsDialog::tr("Match system"), "system");
    theme->addItem(OptionsDialog::tr("Light"), "light");
    theme->addItem(OptionsDialog::tr("Dark"), "dark");
    theme->setCurrentIndex(std::max(theme->findData(settings.value("theme")), 0));
    applyTheme(static_cast<Theme>(theme->currentIndex()));
    QObject::connect(theme, &QComboBox::currentIndexChanged, &settings, [&settings, theme](int index) {
        settings.setValue("theme", theme->currentData());
        applyTheme(static_cast<Theme>(index));
    });
    return theme;
}

QComboBox* rememberedLanguage(QSettings& settings, QLabel* remark) {
    auto* list = new QComboBox;
    list->setObjectName("language");
    list->addItem(OptionsDialog::tr("Match system"), "system");
    for (const auto& language : languages())
        list->addItem(language.ownName, language.code);
    list->setCurrentIndex(std::max(list->findData(settings.value("language")), 0));
    remark->setText(
        OptionsDialog::tr("This translation was made by a language model, and no native reader has checked it."));
    remark->setVisible(installedLanguage() != "en");
    QObject::connect(list, &QComboBox::currentIndexChanged, &settings, [&settings, list, remark] {
        settings.setValue("language", list->currentData());
        remark->setText(OptionsDialog::tr("The language changes when VRAMscope next starts."));
        remark->show();
    });
    return list;
}

} // namespace

OptionsDialog::OptionsDialog(QSettings& settings, QWidget* parent)
    : QDialog(parent), stopOnError_(rememberedBox(settings, "stop_on_error", tr("Stop at the first error"), false)),
      alert_(rememberedBox(settings, "alert", tr("Beep and flash the taskbar at the first error"), true)),
      temperature_(new QSpinBox), note_(new QLineEdit) {
    temperature_->setObjectName("max_temperature");
    temperature_->setRange(20, 120);
    temperature_->setSuffix(" °C");
    temperature_->setToolTip(
        tr("The run stops when the core reaches this, or the memory 15 °C more, or at the card's own limits."));
    try {
        temperature_->setValue(
            static_cast<int>(parseCelsius(settings.value("max_temperature").toString().toStdString())));
    } catch (const InputError&) {
        temperature_->setValue(static_cast<int>(Plan().maxTemperatureCelsius));
    }
    connect(temperature_, &QSpinBox::valueChanged, &settings,
            [&settings](int celsius) { settings.setValue("max_temperature", celsius); });
    note_->setObjectName("note");
    note_->setMinimumWidth(420);
    note_->setPlaceholderText(tr("Goes into the report of the next run"));
    auto* copy = new QPushButton(tr("Copy as command &line"));
    connect(copy, &QPushButton::clicked, this, &OptionsDialog::commandLineRequested);

    auto* layout = new QFormLayout(this);
    layout->setFieldGrowthPolicy(QFormLayout::FieldsStayAtSizeHint);
    layout->addRow(QString(), stopOnError_);
    layout->addRow(QString(), alert_);
    layout->addRow(tr("Tem&perature limit"), temperature_);
    layout->addRow(tr("&Job note"), note_);
    auto* theme = rememberedTheme(settings);
    auto* remark = caption();
    remark->setParent(this);
    layout->addRow(tr("Colou&rs"), theme);
    auto* language = rememberedLanguage(settings, remark);
    layout->addRow(tr("Lan&guage"), language);
    layout->addRow(QString(), remark);
    layout->addRow(QString(), copy);
    layout->setContentsMargins(18, 14, 18, 14);
    for (auto* field : std::initializer_list<QWidget*>{temperature_, note_, theme, language})
        layout->labelForField(field)->setMinimumHeight(field->sizeHint().height());
    setWindowTitle(tr("Options"));
    copy->setAutoDefault(false);
    auto* close = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(close, &QDialogButtonBox::rejected, this, &QDialog::reject);
    layout->addRow(close);
    const std::array<QWidget*, 7> order{stopOnError_, alert_, temperature_, note_, theme, language, copy};
    for (std::size_t i = 1; i < order.size(); ++i)
        setTabOrder(order.at(i - 1), order.at(i));
}

void OptionsDialog::applyTo(Plan& plan) const {
    plan.stopOnError = stopOnError_->isChecked();
    plan.maxTemperatureCelsius = temperature_->value();
    plan.note = plainText(note_->text().toStdString());
}

void OptionsDialog::forgetNote() {
    note_->clear();
}

void OptionsDialog::setRunning(bool running) {
    stopOnError_->setEnabled(!running);
    temperature_->setEnabled(!running);
}

bool OptionsDialog::alertsAtFirstError() const {
    return alert_->isChecked();
}

} // namespace vrs
