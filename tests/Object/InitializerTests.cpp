#include "ObjectFixture.h"

namespace
{
using Initializer = FObjectFixture;
using ObjectPointer = FObjectFixture;
}

TEST_F(Initializer, ASubclassReplacesOrDropsItsParentsSubobjects)
{
    const UShelf* Shelf = Make<UShelf>();
    EXPECT_EQ(Shelf->Top->GetClass(), UItem::StaticClass());
    EXPECT_EQ(Shelf->Drawer->GetOuter(), Shelf);
    for (const URack* Rack : {GetDefault<URack>(), static_cast<const URack*>(Make<URack>())})
    {
        EXPECT_EQ(Rack->Top->GetClass(), USword::StaticClass());
        EXPECT_EQ(Rack->Drawer, nullptr);
    }
}

TEST_F(Initializer, TheMostDerivedClassHasItsWayUnlessThatCannotBe)
{
    UStand::TopClass = UBag::StaticClass();
    EXPECT_EQ(ErrorOf([&] { Make<UStand>(); }), "cannot make a UItem from UBag");
    UStand::TopClass = nullptr;
    EXPECT_EQ(ErrorOf([&] { Make<UStand>(); }),
              "UStand cannot do without Top, which is not made by CreateOptionalDefaultSubobject");
    UStand::TopClass = UItem::StaticClass();
    EXPECT_EQ(Make<UStand>()->Top->GetClass(), UItem::StaticClass());
    EXPECT_NE(ErrorOf([] { FObjectInitializer::Get(); }), "no error");
}

TEST_F(ObjectPointer, IsUsedLikeAPlainOne)
{
    UShelf& Shelf = *Make<URack>();
    const TObjectPtr<const UObject> Base = Shelf.Top;
    EXPECT_TRUE(IsValid(Base) && Base == Shelf.Top && !Shelf.Drawer);
    EXPECT_EQ(Cast<USword>(Base), CastChecked<USword>(Shelf.Top));
    EXPECT_EQ(Shelf.Top->GetTypedOuter<UShelf>(), &Shelf);
    EXPECT_EQ(Shelf.Top->GetTypedOuter<UBag>(), nullptr);

    Shelf.Row = {Shelf.Top, Make()};
    Shelf.Row.Sort([](const UItem& A, const UItem& B) { return A.Gold < B.Gold; });
    EXPECT_EQ(Shelf.Row.Find(Shelf.Top), 1);
    EXPECT_TRUE(TSet(Shelf.Row).Contains(Shelf.Top.Get()));
}
